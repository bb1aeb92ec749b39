import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { describeError } from '../../shared/errors.ts';
import { announceChange } from '../data/changes.ts';
import { Button, Spinner } from './button.tsx';

interface ModalProps {
  readonly title: string;
  /** `sheet` slides in at the side; `bare` has no heading of its own. */
  readonly look?: 'box' | 'wide' | 'sheet' | 'bare';
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is rendered. The browser holds the focus inside, and gives it back afterwards. */
export function Modal({ title, look = 'box', onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('textarea, input:not([type=checkbox]), [type=submit]:not(.danger)')?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`modal ${look}`}
      aria-label={title}
      onCancel={(event) => {
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
      // A browser closes it at a second Escape, whatever the page says.
      onClose={() => dialog.current?.open === false && dialog.current.showModal()}
      onMouseDown={(event) => {
        if (event.target !== dialog.current) return;
        // If it stays open, the typing goes on where it was.
        event.preventDefault();
        onClose();
      }}
    >
      {look !== 'bare' && (
        <div className="modal-head">
          <h2>{title}</h2>
          <Button icon={X} label="Close" look="quiet" onClick={onClose} />
        </div>
      )}
      {children}
    </dialog>
  );
}

/** Reads a field of a submitted form; an empty one is undefined. */
export type Fields = (name: string) => string | undefined;

const TYPED = 'textarea, input:not([type=checkbox], [type=radio])';

interface FormProps extends ModalProps {
  readonly submit: string;
  readonly danger?: boolean;
  readonly onSubmit: (field: Fields, form: FormData) => unknown;
}

/** A form that keeps what was typed: when it fails, and when a stray click or key would close it. */
export function FormModal({ submit, danger, onSubmit, children, ...modal }: FormProps): ReactNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const [draft, setDraft] = useState<'none' | 'typed' | 'defended'>('none');
  const errorId = useId();
  const send = async (form: FormData): Promise<void> => {
    setState({ busy: true });
    try {
      await onSubmit((name) => (form.get(name) as string | null) || undefined, form);
      modal.onClose();
    } catch (error) {
      setState({ error: describeError(error) });
    }
    announceChange();
  };
  return (
    <Modal {...modal} onClose={() => (draft === 'none' ? modal.onClose() : setDraft('defended'))}>
      <form
        onInput={({ target }) => (target as Element).matches(TYPED) && setDraft('typed')}
        className="modal-body"
        aria-describedby={state.error && errorId}
        onKeyDown={(event) =>
          event.key === 'Enter' && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit()
        }
        onSubmit={(event) => {
          event.preventDefault();
          if (!state.busy) void send(new FormData(event.currentTarget));
        }}
      >
        {children}
        {state.error && (
          <p id={errorId} role="alert" className="notice danger">
            {state.error}
          </p>
        )}
        {draft === 'defended' && (
          <p role="alert" className="notice">
            What you typed is not saved yet.
          </p>
        )}
        <div className="modal-foot">
          {' '}
          <Button onClick={modal.onClose}>{draft === 'defended' ? 'Discard' : 'Cancel'}</Button>
          <button type="submit" className={`button ${danger ? 'danger' : 'primary'}`} aria-busy={state.busy}>
            {state.busy && <Spinner />}
            {submit}
          </button>
        </div>
      </form>
    </Modal>
  );
}

interface FormButtonProps extends Omit<FormProps, 'onClose' | 'look'> {
  readonly button: ComponentProps<typeof Button>;
}

/** A button that asks something first. */
export function FormButton({ button, ...form }: FormButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && <FormModal {...form} onClose={() => setOpen(false)} />}
    </>
  );
}
