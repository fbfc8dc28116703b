package io.mullion.table.value;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The short names of zones. They are listed here because JDKs differ in which they know: 17 has SGT, and 25 has not.
 */
final class ZoneAbbreviations {
    /**
     * Each line has an offset and its names. A name that has several meanings is followed by a zone that uses it so.
     */
    private static final String TABLE = """
            -11:00 NUT SST
            -10:00 CKT HAST HST TAHT
            -09:30 MART
            -09:00 AKST GAMT HADT HDT
            -08:00 AKDT PST
            -07:00 MST PDT
            -06:00 CST EAST GALT MDT
            -05:00 ACT CDT COT EASST ECT EST PET CST=America/Havana
            -04:00 AMT AST BOT CLT EDT GYT VET CDT=America/Havana
            -03:30 NST
            -03:00 ADT ART BRT CLST FKT GFT PMST PYT SRT UYT
            -02:30 NDT
            -02:00 EGT FNT PMDT WGT GST=Atlantic/South_Georgia
            -01:00 AZOT CVT EGST WGST
            +00:00 AZOST WET
            +01:00 BST CET MET WAT WEST IST=Europe/Dublin
            +02:00 CAT CEST EET MEST SAST IST=Asia/Jerusalem
            +03:00 EAT EEST IDT MSK TRT AST=Asia/Riyadh AST=Asia/Baghdad AST=Asia/Qatar AST=Asia/Bahrain AST=Asia/Kuwait
            +03:30 IRST
            +04:00 AZT GET GST MUT RET SAMT SCT AMT=Asia/Yerevan
            +04:30 AFT
            +05:00 ALMT AQTT MVT ORAT PKT QOST QYZT TFT TJT TMT UZT YEKT
            +05:30 IST
            +05:45 NPT
            +06:00 BDT BTT IOT KGT OMST XJT
            +06:30 CCT MMT
            +07:00 CXT HOVT ICT KRAT NOVT WIB
            +08:00 AWST BNT CHOT HKT IRKT MYT PHT SGT ULAT WITA
            +08:00 CST=Asia/Shanghai CST=Asia/Taipei CST=Asia/Macau PST=Asia/Manila
            +08:45 ACWST
            +09:00 JST KST PWT TLT WIT YAKT
            +09:30 ACST
            +10:00 AEST CHST CHUT PGT VLAT
            +10:30 ACDT LHST
            +11:00 AEDT KOST LHDT MAGT NCT NFT PONT SAKT SBT SRET VUT BST=Pacific/Bougainville
            +12:00 ANAT FJT GILT MHT NFST NRT NZST PETT TVT WAKT WFT
            +12:45 CHAST
            +13:00 NZDT PHOT TKT TOT WSST
            +13:45 CHADT
            +14:00 LINT
            """;

    private final ZoneId zone;
    private final Map<String, List<ZoneOffset>> offsets = new HashMap<>();

    ZoneAbbreviations(ZoneId zone) {
        this.zone = zone;
        for (String line : TABLE.lines().toList()) {
            String[] words = line.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                String[] name = words[i].split("=", -1);
                if (name.length == 1 || ZoneId.of(name[1]).getRules().equals(zone.getRules())) {
                    offsets.computeIfAbsent(name[0], any -> new ArrayList<>()).add(ZoneOffset.of(words[0]));
                }
            }
        }
    }

    boolean has(String name) {
        return offsets.containsKey(name.toUpperCase(Locale.ROOT));
    }

    /** Null unless the name stands for an offset that the zone has at this time. */
    @Nullable
    ZoneOffset offset(String name, LocalDateTime time) {
        for (ZoneOffset offset : offsets.getOrDefault(name.toUpperCase(Locale.ROOT), List.of())) {
            if (zone.getRules().isValidOffset(time, offset)) {
                return offset;
            }
        }
        return null;
    }
}
