graphs: cora, cora_ml, citeseer, pubmed
split: 10/10/80
victim: gcn, sgc, gat, gnnguard:variant=lpgia, simpgcn:variant=lpgia
attack: afgsm, gnia, cluster, gani, lpgia
budget: 1%, 2%, 3%, 4%, 5%
setting: evasion
trials: 10
note:
- "Each figure is the average of the five victims. Fig. 4 only draws them; those at 5% are published in Table IV."
