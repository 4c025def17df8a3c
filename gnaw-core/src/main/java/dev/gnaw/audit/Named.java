package dev.gnaw.audit;

/** A thing with the name that it has in the results, which is what the user typed. */
public record Named<T>(String name, T value) {}
