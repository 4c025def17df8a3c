graphs: cora, cora_ml, citeseer, pubmed
split: 10/10/80
victim: gcn, sgc, gat, gnnguard:variant=lpgia, simpgcn:variant=lpgia
attack:
- lpgia
# Table VI
- lpgia:nodes=random
- lpgia:nodes=degree
- lpgia:nodes=homophily
# Table VII
- lpgia:clusters=random
- lpgia:clusters=top
# Table VIII
- lpgia:features=random
- lpgia:features=frequent
# Fig. 6
- {name: only-nodes, use: "lpgia:clusters=random:features=random"}
- {name: only-clusters, use: "lpgia:nodes=random:features=random"}
- {name: only-features, use: "lpgia:nodes=random:clusters=random"}
budget: 5%
setting: evasion
trials: 10
note:
- "Each only- attack keeps one of LPGIA's steps and makes the other two random. Fig. 6 only draws them."
