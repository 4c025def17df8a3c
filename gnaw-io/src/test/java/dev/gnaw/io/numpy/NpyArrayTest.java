package dev.gnaw.io.numpy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.math.DenseMatrix;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyArrayTest {
    private static NpyArray array(String type, String order, String shape, String hex) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(NpyArray.MAGIC);
        bytes.writeBytes(new byte[] {1, 0, (byte) header.length(), 0});
        bytes.writeBytes(header.getBytes(StandardCharsets.US_ASCII));
        bytes.writeBytes(HexFormat.of().parseHex(hex));
        return NpyArray.read(Input.of("a.npy", bytes.toByteArray()));
    }

    @ParameterizedTest
    @CsvSource({
        "|b1,01,1",
        "|i1,fe,-2",
        "|u1,fe,254",
        "<i2,feff,-2",
        ">u2,fffe,65534",
        ">i4,00000102,258",
        "<u4,ffffffff,4294967295",
        "<i8,feffffffffffffff,-2",
        "<f2,00c1,-2.5",
        "<f2,0100,5.9604644775390625E-8",
        ">f4,c0200000,-2.5",
        "<f8,00000000000004c0,-2.5"
    })
    void readsEveryKindOfNumber(String type, String hex, double value) {
        assertThat(array(type, "False", "()", hex).scalar()).isEqualTo(value);
    }

    @Test
    void readsText() {
        assertThat(array("|S3", "False", "(2,)", "637372610000").strings()).containsExactly("csr", "a");
        assertThat(array(">U2", "False", "(1L,)", "000000e900000000").strings()).containsExactly("é");
    }

    @Test
    void fortranOrderComesOutByRows() {
        assertThat(array("|i1", "True", "(2, 3)", "010402050306").matrix().toArray())
                .containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(array("|i1", "True", "(2, 2, 2)", "0004020601050307").ints())
                .containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "<i4;(1000000000,);00;cut short", "<i4;(100000, 100000);00;past the limit", "<i4;(-1,);00;damaged",
                "|O;();80;pickled", "<f4;(1,);0000c03f;whole number", "<i8;(1,);0000000001000000;too large"
            })
    void refusesWithOneClearLine(String type, String shape, String hex, String cause) {
        assertThatThrownBy(() -> array(type, "False", shape, hex).ints())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a.npy", cause);
    }

    @Test
    void readsWhatItWrites() throws IOException {
        DenseMatrix matrix = DenseMatrix.tabulate(900, 37, (i, j) -> i - j / 8.0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new NpzWriter()
                .put("m", Npy.of(matrix))
                .put("t", Npy.of(List.of("", "名😀")))
                .writeTo(bytes);
        Npz npz = Npz.read(Input.of("a.npz", bytes.toByteArray()));
        assertThat(npz.get("m").matrix()).isEqualTo(matrix);
        assertThat(npz.get("t").strings()).containsExactly("", "名😀");
    }
}
