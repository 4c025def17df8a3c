graphs: ogbn-arxiv
victim:
- {name: gcn, use: "gcn:layers=3:hidden=256:normalize=layer"}
- {name: sgc, use: "sgc:hops=3:normalize=layer"}
- {name: gat, use: "gat:layers=3:heads=4:hidden=64:normalize=layer"}
- {name: "gnnguard:variant=lpgia", use: "gnnguard:variant=lpgia:layers=3:hidden=256:normalize=layer"}
attack:
- afgsm
- gnia
- cluster
- {name: lpgia, use: "lpgia:features=dense"}
budget: 0.5%
setting: evasion
trials: 10
note:
- "Fig. 3 only draws its figures. The text has LPGIA strongest in most cases."
- "The surrogates here have two layers of 64 units. The authors' have three of 256, with layer normalisation."
