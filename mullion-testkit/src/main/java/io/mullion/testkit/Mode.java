package io.mullion.testkit;

/** The ways to play a script. Each runs only if those before it have passed, which says where its fault lies. */
enum Mode {
    GENERAL(true, false, ""),
    PLANNED(
            false,
            false,
            "The general algorithm passed. If a function is Combinable, try its promise with CombinableCheck. If an"
                    + " object keeps something in a field, create it inside the definition."),
    GENERAL_RESTORED(true, true, Mode.LOST),
    PLANNED_RESTORED(false, true, Mode.LOST);

    private static final String LOST = "Without restores it passed, so something does not survive one: a field of a"
            + " trigger, evictor or function, a transient field, or what a codec leaves out. Keep it in named state.";

    final boolean general;
    final boolean restores;

    /** The likely cause when this is the first mode to give other results. */
    final String hint;

    Mode(boolean general, boolean restores, String hint) {
        this.general = general;
        this.restores = restores;
        this.hint = hint;
    }
}
