package io.mullion.testkit;

/** The ways to play a script. A mode runs only if the earlier ones have passed, so the first failing mode points to the cause. */
enum RunMode {
    GENERAL(true, false, ""),
    PLANNED(
            false,
            false,
            "The general algorithm passed. If a function is Combinable, test it with CombinableCheck. If an"
                    + " object keeps something in a field, create it inside the definition."),
    GENERAL_RESTORED(true, true, RunMode.LOST),
    PLANNED_RESTORED(false, true, RunMode.LOST);

    private static final String LOST =
            "The timeline passed without restores, so a restore loses something: a field of a"
                    + " trigger, evictor or function, a transient field, or what a codec leaves out. Keep it in named state.";

    final boolean general;
    final boolean restores;

    /** The likely cause when this is the first mode to give other results. */
    final String hint;

    RunMode(boolean general, boolean restores, String hint) {
        this.general = general;
        this.restores = restores;
        this.hint = hint;
    }
}
