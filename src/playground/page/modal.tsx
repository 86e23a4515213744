import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ModalProps {
  readonly label: string;
  /** What stands in its bar, before Close. A button that submits also closes it. */
  readonly bar: ComponentChildren;
  readonly children: ComponentChildren;
  readonly onClose: () => void;
}

export function Modal({ label, bar, children, onClose }: ModalProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={label} onClose={onClose}>
      <form class="bar" method="dialog">
        {bar}
        <button type="submit">Close</button>
      </form>
      {children}
    </dialog>
  );
}
