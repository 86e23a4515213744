// PDDL's surface syntax: nested lists of words. Any text parses, so that the
// reader can report unbalanced parentheses at the place that caused them.

{
  let depth = 0;
}

File
  = _ @(@(Item / Stray) _)*

Item
  = List
  / Word

List
  = Open _ items:(@Item _)* close:")"? {
      depth--;
      return { at: offset(), end: close ? range().end : -1, items: items.slice() };
    }

Open
  = "(" { if (++depth > options.maxDepth) options.tooDeep(offset()); }

Stray
  = ")" { return { at: offset(), word: ")" }; }

// A dash or a question mark starts a new word even with no space before it.
Word
  = word:$("-" !("."? [0-9]) / "?" Letter* / Letter+) { return { at: offset(), word: options.nameOf(word) }; }

Letter
  = [^ \t\r\n\f\v\x1A\u00A0\u200B\uFEFF();?]

_
  = $([ \t\r\n\f\v\x1A\u00A0\u200B\uFEFF] / ";" [^\r\n]*)*
