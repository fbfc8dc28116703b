package io.mullion.table.spec;

/**
 * The rules by which a run reads, orders and writes. A resumed run reads its input again and passes over a number of
 * rows, so it must finish by the rules that it began with, also where a later release has corrected them.
 */
public enum RulesVersion {
    /** Those of release 0.1.0. */
    V1,
    /** Those of every new run. */
    V2
}
