# Lists what check.sh checks in a Markdown page, one item a line, with tabs between the fields:
#   block LINE LANGUAGE [NAME]   a fenced block, whose text is written to folder/LINE
#   link LINE TARGET             a relative link or image
#   message LINE TEXT            the first cell of a row in a table headed "Message"
BEGIN { OFS = "\t" }

/^ *```/ && !start {
    start = NR
    language = $0
    sub(/^ *`+/, "", language)
    name = ""
    if (match(paragraph, /[Ss]aved?[^`]* as `[^`]+`/)) {
        split(substr(paragraph, RSTART, RLENGTH), parts, "`")
        name = parts[2]
    }
    printf "" >(folder "/" start)
    next
}
/^ *```/ {
    close(folder "/" start)
    print "block", start, language == "" ? "none" : language, name
    start = 0
    paragraph = ""
    next
}
start { print >(folder "/" start); next }

/^$/ { after_blank = 1; in_messages = 0; next }
{ paragraph = (after_blank ? "" : paragraph " ") $0; after_blank = 0 }

/^\| Message \|/ { in_messages = 1 }
in_messages && /^\| `/ { split($0, parts, "`"); print "message", NR, parts[2] }

{
    text = $0
    gsub(/`[^`]*`/, "", text)
    while (match(text, /\]\([^) ]+/)) {
        target = substr(text, RSTART + 2, RLENGTH - 2)
        text = substr(text, RSTART + RLENGTH)
        if (target !~ /^[a-z]+:/) print "link", NR, target
    }
}

END {
    if (start) {
        print FILENAME ":" start ": the block is never closed" >"/dev/stderr"
        exit 1
    }
}
