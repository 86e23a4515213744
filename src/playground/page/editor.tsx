import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, type Text, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { diffLines } from "../../trace/diff-lines.js";
import type { CheckerNote } from "../messages.js";
import { languageOf } from "./languages.js";
import { changesBetween } from "./merge.js";

/** Comparing more lines than this at each key would be felt. */
const MAX_LINES_COMPARED = 600;
const FROM_OUTSIDE = Annotation.define<true>();
const COMPARISON = new Compartment();

interface EditorProps {
  /** Each document keeps its own cursor and history. */
  readonly document: string;
  readonly label: string;
  readonly text: string;
  /** Whether another tab made the last change to it, which Ctrl-Z here should not undo. */
  readonly isFromOtherTab: boolean;
  /** A text to compare with. The lines that it lacks are marked. */
  readonly other?: string;
  /** Absent while this text has not been checked. */
  readonly remarks?: readonly CheckerNote[];
  /** The cursor goes there whenever this is a new object. */
  readonly reveal?: CheckerNote;
  readonly onEdit: (before: string, after: string) => void;
}

function offsetOf(text: Text, { line = 1, column = 1 }: CheckerNote): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column - 1, to);
}

function underline(text: Text, remark: CheckerNote): Diagnostic {
  const from = offsetOf(text, remark);
  const [word] = text.sliceString(from, text.lineAt(from).to).match(/^.?[^\s()]*/) ?? [""];
  return { from, to: from + word.length, severity: remark.severity, message: remark.message };
}

function marksAgainst(other: string | undefined): Extension {
  const code = (text: string): string => text.replace(/;.*/g, "");
  const mark = Decoration.line({ class: "unlike" });
  return EditorView.decorations.compute(["doc"], ({ doc }) => {
    if (other === undefined || Math.max(doc.lines, other.split("\n").length) > MAX_LINES_COMPARED)
      return Decoration.none;
    const own = diffLines(code(other), code(doc.toString())).filter((each) => each.mark !== "-");
    return Decoration.set(
      own.flatMap((each, i) => (each.mark === "+" && each.line.trim() ? mark.range(doc.line(i + 1).from) : [])),
    );
  });
}

export function Editor(props: EditorProps): JSX.Element {
  const { document, label, text, isFromOtherTab, other, remarks, reveal, onEdit } = props;
  const frame = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new EditorView(), []);
  const states = useMemo(() => new Map<string, EditorState>(), []);
  const listener = useRef(onEdit);
  listener.current = onEdit;

  useLayoutEffect(() => {
    frame.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => {
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      languageOf(document),
      COMPARISON.of([]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      // Ctrl-Enter is the page's, to run. Tab is left alone, so that it leads out of the editor.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, startState, state, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE)))
          listener.current(startState.doc.toString(), state.doc.toString());
      }),
    ];
    const kept = states.get(document);
    view.setState(kept?.doc.toString() === text ? kept : EditorState.create({ doc: text, extensions }));
    return () => void states.set(document, view.state);
  }, [document]);
  useLayoutEffect(() => {
    const shown = view.state.doc.toString();
    const annotations = [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(!isFromOtherTab)];
    if (text !== shown) view.dispatch({ changes: changesBetween(shown, text), annotations });
  }, [document, text]);
  useLayoutEffect(() => view.dispatch({ effects: COMPARISON.reconfigure(marksAgainst(other)) }), [document, other]);
  useLayoutEffect(() => {
    const placed = remarks?.filter(({ line }) => line).map((each) => underline(view.state.doc, each));
    if (placed) view.dispatch(setDiagnostics(view.state, placed));
  }, [document, remarks]);
  useLayoutEffect(() => {
    if (!reveal) return;
    view.dispatch({ selection: { anchor: offsetOf(view.state.doc, reveal) }, scrollIntoView: true });
    view.focus();
  }, [reveal]);
  return <div class="editor" ref={frame} />;
}
