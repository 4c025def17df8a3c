package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file, whose values become the cells that CSV would have. Columns that hold records are left unread. */
final class ParquetTable extends Table {
    private static final int SAMPLE_ROWS = 400;

    private final Input input;
    private final List<ColumnDescriptor> columns;
    private final List<String> names;
    private final List<String> unread;
    private @Nullable List<Row> sample;

    ParquetTable(Input input) {
        this.input = input;
        MessageType schema = open(ParquetTable::checkedSchema);
        Map<String, Long> leaves = schema.getColumns().stream()
                .collect(Collectors.groupingBy(column -> column.getPath()[0], Collectors.counting()));
        columns = schema.getColumns().stream()
                .filter(column ->
                        column.getMaxRepetitionLevel() <= 1 && leaves.getOrDefault(column.getPath()[0], 0L) == 1)
                .toList();
        names = columns.stream().map(column -> column.getPath()[0]).toList();
        unread = leaves.keySet().stream()
                .filter(name -> !names.contains(name))
                .sorted()
                .toList();
        if (columns.isEmpty()) {
            throw new FileException(name(), "no column holds plain values or lists of them");
        }
    }

    private static MessageType checkedSchema(ParquetFileReader file) {
        InputException.require(Limits.check(file.getRecordCount(), Limits.EDGES, "rows") > 0, "the table has no rows");
        InputException.require(
                file.getRowGroups().stream()
                                .mapToDouble(BlockMetaData::getTotalByteSize)
                                .sum()
                        <= Limits.UNPACKED_BYTES,
                "it unpacks to more than the limit of %d GB",
                Limits.UNPACKED_BYTES >> 30);
        file.getRowGroups().forEach(group -> Limits.checkMemory(group.getCompressedSize(), "a group of rows"));
        return file.getFileMetaData().getSchema();
    }

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean hasHeader() {
        return true;
    }

    @Override
    public List<Row> sample() {
        if (sample == null) {
            List<Row> rows = new ArrayList<>();
            read(SAMPLE_ROWS, rows::add);
            sample = rows;
        }
        return sample;
    }

    @Override
    public boolean isCutAtSpaces() {
        return false;
    }

    @Override
    public String place(int line) {
        return name() + ", row " + line;
    }

    @Override
    List<Column> withNotation(List<Column> read) {
        return read;
    }

    @Override
    void read(Notes notes, Consumer<Row> action) {
        if (!unread.isEmpty()) {
            notes.add("Did not read the nested %s in %s.", Notes.list(unread), name());
        }
        read(Limits.EDGES, action);
    }

    private void read(int mostRows, Consumer<Row> action) {
        open(file -> {
            MessageType schema = file.getFileMetaData().getSchema();
            int line = 0;
            for (int group = 0; group < file.getRowGroups().size() && line < mostRows; group++) {
                if (file.getRowGroups().get(group).getRowCount() == 0) {
                    continue;
                }
                try (PageReadStore pages = file.readRowGroup(group)) {
                    ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                            pages,
                            new DummyRecordConverter(schema).getRootConverter(),
                            schema,
                            file.getFileMetaData().getCreatedBy());
                    List<ParquetCells> readers = columns.stream()
                            .map(column -> new ParquetCells(
                                    store.getColumnReader(column),
                                    pages.getPageReader(column).getTotalValueCount()))
                            .toList();
                    for (long row = 0; row < pages.getRowCount() && line < mostRows; row++) {
                        String[] cells = new String[readers.size()];
                        Arrays.setAll(cells, column -> readers.get(column).next());
                        action.accept(new Row(++line, cells));
                    }
                }
            }
            return line;
        });
    }

    private <T> T open(IOFunction<ParquetFileReader, T> reader) {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetCodecs())
                .usePageChecksumVerification()
                .build();
        return FileException.naming(name(), () -> {
            try (SeekableByteChannel bytes = input.openSeekable();
                    ParquetFileReader file = new ParquetFileReader(new Seekable(bytes), options)) {
                return reader.apply(file);
            } catch (IOException | RuntimeException e) {
                // The library reports damage with exceptions of many kinds, and wraps ours in them.
                throw FileException.causeOf(e, "this Parquet file is cut short or damaged");
            }
        });
    }

    private record Seekable(SeekableByteChannel bytes) implements InputFile {
        @Override
        public long getLength() throws IOException {
            return bytes.size();
        }

        @Override
        public SeekableInputStream newStream() {
            return new DelegatingSeekableInputStream(Channels.newInputStream(bytes)) {
                @Override
                public long getPos() throws IOException {
                    return bytes.position();
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.position(position);
                }
            };
        }
    }
}
