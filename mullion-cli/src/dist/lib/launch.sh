# shellcheck shell=sh disable=SC2154
# Starts the JVM. It is the end of ./mullion and of bin/mullion, which name four folders:
#   root      has samples/
#   lib       has this file
#   jars      has the jars
#   archives  takes class-data archives; it may be missing, unwritable or an empty name

if ! java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java"); then
    echo "mullion: Cannot find java. Install Java 17 or later, or correct JAVA_HOME." >&2
    exit 1
fi
case $root in *:*)
    echo "mullion: Java cannot load classes from $root, which has a colon. Move or rename that folder." >&2
    exit 1
    ;;
esac

use_jars_in() {
    classpath=
    for jar in "$1"/*.jar; do
        # Java opens the jars in order until it finds a class, and some of the others are large.
        case ${jar##*/} in
            mullion-* | picocli-* | fastcsv-*) classpath=$jar${classpath:+:$classpath} ;;
            *) classpath=${classpath:+$classpath:}$jar ;;
        esac
    done
}

# Adds the classes of one run to a list. Their numbers would clash with those of another run.
list_classes() {
    "$java" "@$lib/jvm.options" -XX:+UseSerialGC "-XX:DumpLoadedClassList=$draft.all" -cp "$classpath" \
        io.mullion.cli.Main run "$@" &&
        sed -e '/^@cp /d' -e '/ source: /d' -e 's/ id: [0-9]*$//' "$draft.all" >>"$draft.seen"
}

# Class-data sharing halves the start-up. An archive fits one JVM and one set of jars, and comes from
# runs on the sample. It is a static one, since a dynamic one leaves picocli out. So does Java 25, if it
# is given the list's @cp lines.
make_archive() (
    draft=$archive.$$
    copy=
    trap 'rm -f "$draft" "$draft.all" "$draft.list" "$draft.seen" "$draft.csv" "$draft.jsonl" "$draft.parquet"; [ -z "$copy" ] || { ln -sfn "$jars" "$draft.jars"; rm -rf "$copy"; }' EXIT
    trap 'exit 130' HUP INT TERM
    # Java 17 archives nothing from a jar whose real path needs escapes in a URL, as a space does. So the
    # archive knows the jars by a link, which leads to copies while it is made.
    case $jars in *[!A-Za-z0-9/._-]*)
        copy=$(mktemp -d) && cp -p "$jars"/*.jar "$copy" && ln -sfn "$copy" "$draft.jars" || exit
        use_jars_in "$draft.jars"
        ;;
    esac
    # The sample is repeated until it is large enough for the fast path. Each run writes the next one's input.
    awk '{ for (i = 0; i < (NR == 1 ? 1 : 300); i++) print }' "$root/samples/sales.csv" >"$draft.csv" &&
        list_classes "$draft.csv" --output "$draft.jsonl" --time time --key shop --window sliding:1h/20s --out-of-order 1h \
            --agg sum:amount --agg avg:amount --agg max:amount &&
        list_classes "$draft.jsonl" --output "$draft.parquet" --time window_start --window tumbling:1m --agg sum:max_amount \
            --filter "sum_amount > 0 and shop != 'none'" --agg 'share=sum(max_amount * 2) / count(*)' &&
        list_classes "$draft.parquet" --time window_start --window tumbling:1h --agg count --agg max:sum_max_amount &&
        awk '!seen[$0]++' "$draft.seen" >"$draft.list" &&
        "$java" "@$lib/jvm.options" -Xshare:dump "-XX:SharedClassListFile=$draft.list" \
            "-XX:SharedArchiveFile=$draft" -cp "$classpath" &&
        mv -f "$draft" "$archive"
)

use_jars_in "$jars"
# shellcheck disable=SC2012 # The listing is only hashed.
archive=$archives/classes-$(LC_ALL=C TZ=UTC0 ls -lLi "$java" "$jars"/*.jar | cksum | tr ' \t' '--').jsa
if [ -n "$archives" ] && [ ! -e "$archive" ]; then
    # If none can be made or used, the JVM does without. An empty file saves the next run from trying.
    { mkdir -p "$archives" && [ -w "$archives" ] && { make_archive || touch "$archive"; }; } </dev/null >/dev/null 2>&1 ||
        true
fi
sharing=
if [ -n "$archives" ] && [ -s "$archive" ]; then sharing=-XX:SharedArchiveFile=$archive; fi

# The workers and the engine keep the cores busy, so the collector gets no threads of its own.
# They share its card table, and their rows die young. Garbage fills the first heap before it is
# collected, so that does not grow with the machine. A large state makes it grow in large steps.
collector='-XX:+UseSerialGC -XX:+UseCondCardMark -XX:MaxNewSize=32m -Xms160m -XX:MinHeapFreeRatio=70'
case "${MULLION_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-} " in
    *-XX:+Use*GC\ *) collector= ;;
    *-Xm[xsn]* | *HeapSize=* | *NewSize=* | *RAM* | *HeapFreeRatio=*) collector=${collector%% -XX:MaxNewSize*} ;;
esac

terminal=false
if [ -t 1 ]; then terminal=true; fi
err_terminal=false
if [ -t 2 ]; then err_terminal=true; fi

set -f
# shellcheck disable=SC2086
exec "$java" "@$lib/jvm.options" $collector ${sharing:+"$sharing"} \
    "-Dmullion.terminal=$terminal" "-Dmullion.errTerminal=$err_terminal" \
    ${TMPDIR:+"-Djava.io.tmpdir=$TMPDIR"} ${MULLION_OPTS-} \
    -cp "$classpath" io.mullion.cli.Main "$@"
