graphs: cora, cora_ml, citeseer, pubmed
split: 10/10/80
victim: gcn, sgc, gat, gnnguard:variant=lpgia, simpgcn:variant=lpgia
attack: afgsm, gnia, cluster, gani, lpgia
budget: 5%
setting: evasion, poisoning
trials: 10
