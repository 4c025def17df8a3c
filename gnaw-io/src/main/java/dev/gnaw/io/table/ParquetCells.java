package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.PrimitiveType;

/** Spells the values of one Parquet column as pandas would in CSV, a row at a time. */
final class ParquetCells {
    /** Up to here a double holds every whole number. */
    private static final double MOST_EXACT = 0x1p53;

    private final ColumnReader reader;
    private final ColumnDescriptor column;
    private final PrimitiveType type;
    private long left;

    ParquetCells(ColumnReader reader, long valueCount) {
        this.reader = reader;
        this.column = reader.getDescriptor();
        this.type = column.getPrimitiveType();
        this.left = valueCount;
    }

    /** The cell of the next row: empty for null, and in brackets for a list. */
    String next() {
        String first = take();
        if (column.getMaxRepetitionLevel() == 0 || (first.isEmpty() && !listGoesOn())) {
            return first;
        }
        StringBuilder list = new StringBuilder("[").append(first.isEmpty() ? "nan" : first);
        while (listGoesOn()) {
            String item = take();
            list.append(' ').append(item.isEmpty() ? "nan" : item);
            Limits.check(list.length(), Limits.LINE_LENGTH, "characters in a value");
        }
        return list.append(']').toString();
    }

    private boolean listGoesOn() {
        return left > 0 && reader.getCurrentRepetitionLevel() > 0;
    }

    private String take() {
        InputException.require(left-- > 0, "this Parquet file has fewer values than rows");
        String value = reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel() ? value() : "";
        reader.consume();
        return value;
    }

    private String value() {
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> reader.getBoolean() ? "True" : "False";
            case INT32 -> type.stringifier().stringify(reader.getInteger());
            case INT64 -> type.stringifier().stringify(reader.getLong());
            case FLOAT ->
                isWhole(reader.getFloat())
                        ? Long.toString((long) reader.getFloat())
                        : Float.toString(reader.getFloat());
            case DOUBLE ->
                isWhole(reader.getDouble())
                        ? Long.toString((long) reader.getDouble())
                        : Double.toString(reader.getDouble());
            // Spark's timestamps. No time becomes an id or a feature, so the day will do.
            case INT96 ->
                LocalDate.EPOCH
                        .with(
                                JulianFields.JULIAN_DAY,
                                NanoTime.fromBinary(reader.getBinary()).getJulianDay())
                        .toString();
            case BINARY, FIXED_LEN_BYTE_ARRAY -> {
                Limits.check(reader.getBinary().length(), Limits.LINE_LENGTH, "characters in a value");
                yield type.stringifier().stringify(reader.getBinary()).strip();
            }
        };
    }

    /** pandas stores ids and classes as floats once one of them is missing. */
    private static boolean isWhole(double value) {
        return value == Math.rint(value) && Math.abs(value) < MOST_EXACT;
    }
}
