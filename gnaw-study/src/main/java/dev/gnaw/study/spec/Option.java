package dev.gnaw.study.spec;

import dev.gnaw.audit.Splitting;
import dev.gnaw.io.graph.GraphSource;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** All that can be said about a study. An option of the command line is a key of the same name in a study file. */
public enum Option {
    GRAPH(Form.ONE, "GRAPH", "demo, demo-fraud, a data set's name, a graph file or an OGB folder."),
    NAME(Form.ONE, "NAME", "What the results call the graph."),
    NODES(Form.ONE, "FILE", "A table with a row for each node of an edge file."),
    FEATURES(Form.ONE, "FILE", "The nodes' features."),
    LABELS(Form.ONE, "FILE", "The nodes' classes."),
    ID_COLUMN(Form.ONE, "C", "The column of node ids: a name, a position counted from 1, or last."),
    LABEL_COLUMN(Form.ONE, "C", "The column of classes."),
    FEATURE_COLUMNS(Form.MANY, "C", "The columns of features. Default: all that can be."),
    EDGE_COLUMNS(Form.MANY, "C", "The two columns that hold the ends of an edge."),
    BIPARTITE(Form.FLAG, "", "The two ends have separate ids, as users and devices do. --nodes describes the first."),
    KIND_COLUMN(Form.ONE, "C", "The column of each node's kind, such as user or device."),
    UNLABELLED(Form.MANY, "VALUE", "The labels that mean 'not known', in place of -1, unknown and the like."),
    ROW_ORDER(
            Form.ONE, "ORDER", "table or ids: the order of the rows in a file without ids, where both are plausible."),
    LISTS(Form.ONE, "MEANING", "vectors or positions: what lists of whole numbers are, where both are plausible."),
    ENCODING(Form.ONE, "NAME", "Of text files, such as windows-1252. Default: UTF-8."),
    LARGEST_COMPONENT(Form.FLAG, "", "Keep only the largest component, as named data sets always do."),
    SPLIT(
            Form.ONE,
            "A/B/C|FILE",
            "Percentages of training, validation and test nodes, or a file of them. Default: the split stored with "
                    + "the graph, else a new stratified 10/10/80 in each trial."),
    INDUCTIVE(Form.FLAG, "", "Hide the test nodes and their edges during training. Default split: 10/10/20."),
    POSITIVE(
            Form.ONE,
            "CLASS",
            "The class to catch, such as fraud, or none. Default: the rarer of two classes, if it is under a quarter."),
    THRESHOLD(
            Form.ONE,
            "T",
            "A probability, f1, fpr=1% or top=100; set on the clean validation nodes. Default: 0.5 for your own model, else f1."),
    CONTROLLED(
            Form.ONE,
            "FILE",
            "The ids of the nodes that the attacker owns, or positives, or any. Default: positives when hiding, else any."),
    EDITS(Form.MANY, "E", "add, remove or both. Default: add when hiding, else both."),
    MUTABLE_COLUMNS(Form.MANY, "C", "The features that an attacker can change on its own nodes. Default: none."),
    VICTIM(
            Form.MANY,
            "V",
            "Models to train, such as gcn:hidden=64:layers=3. Default: gcn, or sage with a positive class."),
    MODEL(Form.ONE, "FILE", "Your own weights: a PyTorch state_dict or safetensors."),
    MODEL_SPEC(Form.ONE, "SPEC", "What the weights do not record, such as gat:activation=elu."),
    MODEL_LOGITS(Form.ONE, "FILE", "The model's logits on this graph (npy), from which its settings are found."),
    MODEL_COMMAND(Form.ONE, "CMD", "Any other model: a command that reads {graph} (npz) and writes {logits} (npy)."),
    MODEL_TIMEOUT(Form.ONE, "SECONDS", "How long one call of that command may take. Default: 600."),
    MODEL_DIRECTORY(Form.ONE, "DIR", "The folder in which that command runs. Default: the working folder."),
    MODEL_IGNORES_EDGES(Form.FLAG, "", "That command is meant to read only each node's own features."),
    MODEL_UNSEEN(Form.FLAG, "", "Your model was trained on none of this graph's nodes, so any split will do."),
    MODEL_TEACHES(Form.FLAG, "", "Victims that learn from a teacher, such as student, learn from your model."),
    ATTACK(Form.MANY, "A", "Attacks, such as lpgia:beta=0.4. See gnaw list."),
    REPLAY(Form.MANY, "FILE", "Graphs that were attacked elsewhere."),
    BUDGET(
            Form.MANY,
            "B",
            "A count, or a percentage: of the nodes (injection; default 5%), of the edges (global flips; 5%), or of "
                    + "the targets' summed degrees (targeted; 20%). Or a count for each node that the attacker owns (hiding; 2/node)."),
    TARGETS(Form.ONE, "N", "Correctly classified test nodes that targeted attacks aim at. Default: 5."),
    TARGET_NODES(Form.MANY, "ID", "Aim at these nodes instead."),
    SETTING(
            Form.MANY,
            "S",
            "evasion (the victim stays as trained), poisoning (it is trained again on the attacked graph), or both. "
                    + "Default: both, and evasion for your own model or in harden."),
    TRIALS(Form.ONE, "N", "Repeats, each with its own seeds. More trials extend a finished study."),
    SEED(Form.ONE, "S", "The seed from which all others derive. Default: 0."),
    THREADS(Form.ONE, "N", "Default: one for each core. Results do not depend on it."),
    FEWEST_FLIPS(Form.FLAG, "", "Whether to look for the fewest flips that overturn each test node. Default: true."),
    NOTE(Form.LINES, "TEXT", "Remarks that are shown with the results."),
    CHECKSUM(Form.LINES, "SUM", "The SHA-256 and the name of each input."),
    FORMAT(Form.ONE, "N", "The version of the study file's format."),
    VERSION(Form.ONE, "V", "The version of Gnaw that wrote the file."),
    BUILD(Form.ONE, "SUM", "The checksum of the code that wrote the file.");

    /** Stands for the graph in a study whose inputs another program served. */
    public static final String SERVED = "(served live)";

    /** How many values an option takes. */
    public enum Form {
        ONE,
        FLAG,
        /** A list, which may be written with commas. */
        MANY,
        /** A list of sentences, in which a comma is only a comma. */
        LINES
    }

    private final Form form;
    private final String placeholder;
    private final String help;

    Option(Form form, String placeholder, String help) {
        this.form = form;
        this.placeholder = placeholder;
        this.help = help;
    }

    /** The options that say which graph to read, and how. */
    public static Set<Option> ofGraph() {
        return EnumSet.range(GRAPH, SPLIT);
    }

    /** The options that bring the user's own model. */
    public static Set<Option> ofModel() {
        return EnumSet.range(MODEL, MODEL_UNSEEN);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Form form() {
        return form;
    }

    public String placeholder() {
        return placeholder;
    }

    public String help() {
        return help;
    }

    public boolean isList() {
        return form == Form.MANY || form == Form.LINES;
    }

    /** Whether this text, as a value of this option, is the path of a file or a folder. */
    public boolean isPath(String text) {
        return switch (this) {
            case NODES, FEATURES, LABELS, MODEL, MODEL_LOGITS, MODEL_DIRECTORY, REPLAY -> true;
            case CONTROLLED -> !text.matches("(?i)positives|any");
            case GRAPH -> !text.equals(SERVED) && !GraphSource.of(text).isNamed();
            case SPLIT -> !Splitting.describes(text);
            default -> false;
        };
    }
}
