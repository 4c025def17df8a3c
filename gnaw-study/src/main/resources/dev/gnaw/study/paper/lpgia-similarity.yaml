graphs: cora, cora_ml, citeseer, pubmed
split: 10/10/80
victim: gcn, sgc, gat
attack: []
trials: 10
