package dev.gnaw.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A made-up graph of accounts and devices, as CSV. Every sixth account is a fraud, and shares devices with the others.
 *
 * @param nodes accounts and devices, with a column that says which
 * @param accounts the accounts alone, for edges whose two ends have separate ids
 */
record Payments(Path edges, Path nodes, Path accounts, Path split) {
    private static final int ACCOUNTS = 180;
    private static final int DEVICES = 60;
    private static final String COLUMNS = "amount,age,country,label\n";

    static Payments in(Path folder) throws IOException {
        Random random = new Random(1);
        StringBuilder edges = new StringBuilder("account,device\n");
        StringBuilder nodes = new StringBuilder("id,kind," + COLUMNS);
        StringBuilder accounts = new StringBuilder("account," + COLUMNS);
        StringBuilder split = new StringBuilder("id,split\n");
        for (int account = 0; account < ACCOUNTS; account++) {
            int fraud = account % 6 == 0 ? 1 : 0;
            String row = String.format(
                    Locale.ROOT,
                    "%.1f,%d,%s,%s\n",
                    100 + 40 * fraud + 20 * random.nextGaussian(),
                    20 + random.nextInt(50),
                    List.of("DE", "FR", "IT").get(random.nextBoolean() ? 2 * fraud : random.nextInt(3)),
                    fraud == 1 ? "fraud" : "honest");
            nodes.append("a" + account + ",account," + row);
            accounts.append("a" + account + "," + row);
            split.append("a" + account + (account < 60 ? ",train\n" : account < 96 ? ",val\n" : ",test\n"));
            random.ints(0, fraud == 1 ? 6 : DEVICES - 6)
                    .distinct()
                    .limit(2)
                    .mapToObj(device -> ",d" + (fraud == 1 ? device : device + 6) + "\n")
                    .map(("a" + account)::concat)
                    .forEach(edges::append);
        }
        for (int device = 0; device < DEVICES; device++) {
            nodes.append("d" + device + ",device," + (device < 6 ? 160 : 80) + ",1,DE,\n");
        }
        return new Payments(
                Files.writeString(folder.resolve("edges.csv"), edges),
                Files.writeString(folder.resolve("nodes.csv"), nodes),
                Files.writeString(folder.resolve("accounts.csv"), accounts),
                Files.writeString(folder.resolve("split.csv"), split));
    }

    static boolean isTestFraud(String id) {
        return id.matches("a\\d+")
                && Integer.parseInt(id.substring(1)) >= 96
                && Integer.parseInt(id.substring(1)) % 6 == 0;
    }

    List<Object> graph() {
        return List.of(edges, "--nodes", nodes, "--split", split);
    }
}
