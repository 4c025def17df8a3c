package dev.gnaw.model;

import dev.gnaw.model.certified.Monotone;
import dev.gnaw.model.certified.Student;
import dev.gnaw.model.certified.Votes;
import dev.gnaw.model.defence.GnnGuard;
import dev.gnaw.model.defence.Jaccard;
import dev.gnaw.model.defence.Rung;
import dev.gnaw.model.defence.SimPGcn;
import dev.gnaw.model.defence.SoftMedian;
import dev.gnaw.model.gnn.Appnp;
import dev.gnaw.model.gnn.Gat;
import dev.gnaw.model.gnn.Mlp;
import dev.gnaw.model.gnn.Sage;
import dev.gnaw.model.gnn.Sgc;
import dev.gnaw.settings.Catalogue;

/** The models that can be named on the command line and in study files. */
public final class Victims {
    public static final Catalogue<Architecture> CATALOGUE = Catalogue.<Architecture>of("victim")
            .with("gcn", Gcn.defaults(), "Graph convolutional network")
            .with("sgc", Sgc.defaults(), "Linear model on propagated features")
            .with("gat", Gat.defaults(), "Graph attention network")
            .with("sage", Sage.defaults(), "GraphSAGE with mean aggregation")
            .with("appnp", Appnp.defaults(), "An MLP followed by personalised PageRank")
            .with("mlp", Mlp.defaults(), "Ignores the edges: the accuracy that is left without the graph")
            .with("gnnguard", GnnGuard.defaults(), "Defence: drops and reweighs edges by the cosine of their ends")
            .with("simpgcn", SimPGcn.defaults(), "Defence: mixes the graph with one built from the features")
            .with("jaccard", Jaccard.defaults(), "Defence: a GCN without the edges between dissimilar nodes")
            .with("soft-median", SoftMedian.defaults(), "Defence: a soft median over each node's diffusion")
            .with("rung", Rung.defaults(), "Defence: smooths an MLP's logits, cutting edges whose ends disagree")
            .with("student", Student.defaults(), "An MLP taught by a GNN: the floor that a defence must beat")
            .with("votes", Votes.defaults(), "Certified: a student whose neighbours each add one bounded vote")
            .with("monotone", Monotone.defaults(), "Certified: a fraud score that no added link or account lowers");

    private Victims() {}
}
