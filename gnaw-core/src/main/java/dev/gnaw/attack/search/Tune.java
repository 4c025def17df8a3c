package dev.gnaw.attack.search;

public final class Tune {
    public static double d(String name, double usual) {
        return Double.parseDouble(System.getProperty(name, "" + usual));
    }
}
