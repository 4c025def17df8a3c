package dev.gnaw.io.study;

import dev.gnaw.audit.Results;

/** A job, and what its trials found. */
public record Outcome(Job job, Results results) {}
