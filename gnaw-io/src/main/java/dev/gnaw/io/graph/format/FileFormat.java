package dev.gnaw.io.graph.format;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import java.util.List;
import java.util.regex.Pattern;

/** The formats that Gnaw reads. Those that it does not read are known too, so that each is refused by its name. */
public enum FileFormat {
    /** Delimited text or Parquet. */
    TABLE,
    NPY,
    NPZ,
    MATLAB,
    MATRIX_MARKET,
    GML,
    GRAPHML,
    JSON,
    ZIP,
    TAR;

    /** Up to the mark in a tar's first header. */
    private static final int SIGNATURE_LENGTH = 262;

    private static final String TO_NPZ =
            "load it in Python, and save plain arrays with numpy.savez(file, edge_index=..., x=..., y=...)";
    private static final String TO_TABLE = "save it as CSV or Parquet";
    private static final String UNPACK = "unpack it first";

    /** A format that is known by its extension or by its first bytes, and the way from it to one that is read. */
    private record Unsupported(String name, String extensions, String signature, String advice) {
        boolean fits(String extension, String start) {
            return (!extension.isEmpty() && List.of(extensions.split(" ", -1)).contains(extension))
                    || (!signature.isEmpty()
                            && Pattern.compile(signature).matcher(start).lookingAt());
        }
    }

    private static final List<Unsupported> UNSUPPORTED = List.of(
            new Unsupported("MATLAB 7.3 (HDF5)", "", "MATLAB 7\\.3", "save it again in MATLAB with save(file, '-v7')"),
            new Unsupported("PyTorch files", "pt pth", "", TO_NPZ),
            new Unsupported(
                    "Python pickles, which can run code", "pkl pickle gpickle joblib", "\\x80[\\x02-\\x05]", TO_NPZ),
            new Unsupported("HDF5", "h5 hdf5 h5ad", "\\x89HDF", TO_NPZ),
            new Unsupported("DGL's binary files", "dgl", "", TO_NPZ),
            new Unsupported("Excel and other spreadsheets", "xlsx xlsm xls ods", "\\xd0\\xcf\\x11\\xe0", TO_TABLE),
            new Unsupported("Arrow or Feather", "feather arrow", "ARROW1|FEA1", TO_TABLE),
            new Unsupported("Avro", "avro", "Obj\\x01", TO_TABLE),
            new Unsupported("ORC", "orc", "", TO_TABLE),
            new Unsupported("SQLite", "sqlite sqlite3", "SQLite format 3", TO_TABLE),
            new Unsupported("R's data files", "rds rda rdata", "RD[XA][23]\\n", TO_TABLE),
            new Unsupported("JSON Lines", "jsonl ndjson", "", TO_TABLE),
            new Unsupported("GEXF or Gephi projects", "gexf gephi", "", "save it as GraphML"),
            new Unsupported("Pajek", "net", "(?i)\\*(vertices|network) ", "save it as GraphML"),
            new Unsupported("Graphviz", "dot gv", "", "save it as GraphML"),
            new Unsupported("gzip under another name", "", "\\x1f\\x8b", "add .gz to its name"),
            new Unsupported("bzip2", "bz2 tbz2", "BZh\\d1AY", UNPACK),
            new Unsupported("xz", "xz txz", "\\xfd7zXZ", UNPACK),
            new Unsupported("Zstandard", "zst", "\\(\\xb5/\\xfd", UNPACK),
            new Unsupported("7-Zip", "7z", "7z\\xbc\\xaf", UNPACK),
            new Unsupported("RAR", "rar", "Rar!\\x1a", UNPACK));

    private static final Pattern PLANETOID =
            Pattern.compile("(.*[/\\\\])?ind\\..+\\.(graph|(all|t)?[xy]|test\\.index)");

    /**
     * Returns the format of a file: by its first bytes where the format has a mark, and otherwise by its extension.
     *
     * @throws FileException if Gnaw does not read the format
     */
    public static FileFormat of(Input file) {
        refusePlanetoid(file);
        String start = file.signature(SIGNATURE_LENGTH);
        String extension = file.extension();
        if (start.startsWith("PAR1")) {
            return TABLE;
        }
        for (Unsupported format : UNSUPPORTED) {
            if (format.fits(extension, start)) {
                throw new FileException(
                        file.name(), "Gnaw reads no graph data from " + format.name + "; " + format.advice);
            }
        }
        if (start.startsWith("PK\3\4")) {
            return extension.equals("npz") ? NPZ : ZIP;
        } else if (start.startsWith("\u0093NUMPY")) {
            return NPY;
        } else if (start.startsWith("MATLAB 5")) {
            return MATLAB;
        } else if (start.startsWith("%%MatrixMarket")) {
            return MATRIX_MARKET;
        } else if (start.endsWith("ustar")) {
            return TAR;
        }
        return switch (extension) {
            case "npy" -> NPY;
            case "npz" -> NPZ;
            case "mat" -> MATLAB;
            case "mtx" -> MATRIX_MARKET;
            case "gml" -> GML;
            case "graphml", "xml" -> GRAPHML;
            case "json" -> JSON;
            case "zip" -> ZIP;
            case "tar" -> TAR;
            default -> TABLE;
        };
    }

    static void refusePlanetoid(Input file) {
        if (PLANETOID.matcher(file.name()).matches()) {
            throw new FileException(
                    file.name(),
                    "this is the Planetoid format, whose pickles can run code; load it with PyTorch Geometric's Planetoid,"
                            + " and save it with numpy.savez(file, **{key: value.numpy() for key, value in data})");
        }
    }

    /** Returns whether the nodes of such a file go by their positions, and not by ids. */
    public boolean isPositional() {
        return this == NPY || this == NPZ || this == MATLAB || this == MATRIX_MARKET;
    }
}
