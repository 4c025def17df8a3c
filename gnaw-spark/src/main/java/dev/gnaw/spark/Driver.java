package dev.gnaw.spark;

import dev.gnaw.InputException;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;

/** Starts Spark. Its settings come from {@code spark.*} system properties, which is also how spark-submit passes them. */
final class Driver {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern ON_THIS_MACHINE = Pattern.compile("local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+");

    private Driver() {}

    static JavaSparkContext start(String master) {
        System.getProperties().putIfAbsent("log4j2.configurationFile", "classpath:dev/gnaw/spark/log4j2.properties");
        try {
            return new JavaSparkContext(settings(master));
        } catch (Exception e) {
            throw new InputException("Spark could not start on " + master + ": " + firstLine(e), e);
        }
    }

    static SparkConf settings(String master) {
        SparkConf settings = new SparkConf()
                .setMaster(master)
                .set("spark.serializer", JavaSerializer.class.getName())
                .setIfMissing("spark.app.name", "gnaw")
                .setIfMissing("spark.ui.enabled", "false")
                // The limit is on the sum of all results, but each is stored and dropped as it arrives.
                .setIfMissing("spark.driver.maxResultSize", "0");
        if (ON_THIS_MACHINE.matcher(master).matches()) {
            settings.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        if (settings.contains("spark.submit.deployMode")) {
            return settings.setIfMissing("spark.log.level", "WARN");
        }
        // Without spark-submit, it falls to us to send the application jar to the executors.
        return master.startsWith("local") ? settings : settings.setJars(JavaSparkContext.jarOfClass(Driver.class));
    }

    static String firstLine(Throwable thrown) {
        return String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
    }
}
