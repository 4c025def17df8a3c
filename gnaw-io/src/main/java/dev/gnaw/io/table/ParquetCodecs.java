package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Unpacks Parquet's pages in plain Java. The library's own codecs need Hadoop or native code. */
final class ParquetCodecs implements CompressionCodecFactory {
    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                return BytesInput.from(unpack(codec, page, size));
            }

            @Override
            public void decompress(ByteBuffer page, int packedSize, ByteBuffer out, int size) throws IOException {
                out.put(unpack(codec, BytesInput.from(page.slice(page.position(), packedSize)), size));
            }

            @Override
            public void release() {}
        };
    }

    private static byte[] unpack(CompressionCodecName codec, BytesInput page, int size) throws IOException {
        Limits.checkMemory(4L * size, "a page");
        InputStream packed = page.toInputStream();
        try (InputStream in = switch (codec) {
            case UNCOMPRESSED -> packed;
            case GZIP -> new GZIPInputStream(packed);
            // Writers differ in how far back they refer, so the window is the whole page.
            case SNAPPY -> new SnappyCompressorInputStream(packed, Math.max(1, size));
            case ZSTD -> new ZstdInputStream(packed);
            case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
            default ->
                throw new InputException("Gnaw does not read Parquet that is packed with " + codec
                        + "; save it with snappy, gzip or zstd");
        }) {
            return IOUtils.readFully(in, size);
        }
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("Gnaw writes no Parquet");
    }

    @Override
    public void release() {}
}
