package dev.gnaw.attack.targeted;

/** A node to overturn, and the class that the attacker's model gave it on the clean graph. */
record Target(int node, int label) {}
