package dev.gnaw.io.table;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a column's name says about it. Letter case, punctuation and the type marks of graph databases do not count. */
public enum ColumnRole {
    SOURCE(
            "(source|src|from|start|head|origin|sender|citing|follower|parent|caller|payer)(node|vertex|user|account|address)?(id)?"
                    + "|(node|vertex|user|id|nodeid|numericid|txid|protein)[1a](id)?|u|outv"),
    TARGET(
            "(target|tgt|dst|dest|destination|to|end|tail|receiver|recipient|cited|followee|followed|friend|neighbou?r|child|callee|payee)(node|vertex|user|account|address)?(id)?"
                    + "|(node|vertex|user|id|nodeid|numericid|txid|protein)[2b](id)?|v|inv"),
    /** Something about an edge that is not one of its ends. */
    EDGE_DETAIL("id|edgeid|value|type|label|relation|time|timestamp|date"),
    WEIGHT("(edge)?weights?|w|count"),
    /** The index of a pandas or R table, as it is saved, or saved again after loading. */
    ROW_NUMBER("|index|idx|row(num|number)?|unnamed0\\d*|(index)?level0"),
    ID("(node|vertex)(id|name|index)?|id|nid"),
    CLASS("(node|true)?(labels?|class|classes|y)|class(label|name|id)|target|category|groundtruth|gt|community"),
    /** The class where no column has one of the names above. */
    LIKELY_CLASS("subject|topic|(is)?(fraud|fraudulent|anomaly|spam|bot)"),
    /** The column of a node-feature-value table that says which feature. */
    FEATURE("(feature|feat|attribute|attr|word|term)(id|index|name)?|key|col|column"),
    VALUE("value|val|weight|count"),
    /** Describes a node to people, and is no feature unless the user says so. */
    CAPTION("name|label|labels|title|description|desc|source|url|comments?|notes?"),
    SPLIT("split|set|subset|partition|fold|mask"),
    TRAIN(part("train|training")),
    VALIDATION(part("val|valid|validation|dev")),
    TEST(part("test|testing"));

    /** Neo4j writes {@code personId:ID(Person)} and {@code :START_ID}; it and Neptune write {@code age:int}. */
    private static final Pattern MARKED = Pattern.compile("[^:]*:(id|start_id|end_id|label|type)(\\(.*\\))?(\\{.*})?");

    private static final Pattern ID_SPACE = Pattern.compile("(?i):(?:start_|end_)?id\\((.+?)\\)");

    private static final Pattern NOISE = Pattern.compile(":.*|[^\\p{L}\\p{N}]");

    private final Pattern keys;

    ColumnRole(String keys) {
        this.keys = Pattern.compile(keys);
    }

    private static String part(String words) {
        return "(idx|is|mask)?(" + words + ")(masks?|idx|index|indices|ids?|nodes|set)?";
    }

    public boolean names(String column) {
        return keys.matcher(key(column)).matches();
    }

    /** Returns the id space of a Neo4j column, which is {@code Person} for {@code :START_ID(Person)}. */
    public static Optional<String> idSpace(String name) {
        return ID_SPACE.matcher(name).results().map(match -> match.group(1)).findFirst();
    }

    /** Returns what a column of ids is about: its id space, or {@code user} for {@code user_id}. */
    public static String subject(String name) {
        return idSpace(name).orElse(name.replaceFirst("(?<=.)([\\W_](?i:id)|Id|ID)$", ""));
    }

    /** Returns whether Neo4j's import would leave the column out. */
    public static boolean isIgnored(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(":ignore");
    }

    /** Returns what two spellings of one name have in common. */
    public static String key(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        Matcher marked = MARKED.matcher(lower);
        return NOISE.matcher(marked.matches() ? marked.group(1) : lower).replaceAll("");
    }

    /** Whether this is a word that headers use and data seldom does. */
    static boolean isHeading(String cell) {
        return key(cell).length() > 1
                && Stream.of(SOURCE, TARGET, ID, CLASS, FEATURE, VALUE, SPLIT).anyMatch(role -> role.names(cell));
    }
}
