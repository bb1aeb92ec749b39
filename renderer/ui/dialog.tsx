import { X } from 'lucide-react';
import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactNode,
  type RefObject,
  type SyntheticEvent,
} from 'react';
import { describeError } from '../../shared/errors.ts';
import { offer } from '../data/act.ts';
import { announceChange } from '../data/changes.ts';
import { keepDraft, readDraft, useDraft } from '../data/drafts.ts';
import { thisScreen } from '../data/route.ts';
import { Button, Spinner } from './button.tsx';
import { isTyped, readFields, restoreFields } from './form-draft.ts';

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

interface FormProps extends ModalProps {
  readonly submit: string;
  readonly danger?: boolean;
  /** Tells its draft from that of another form with this title on the same screen. */
  readonly about?: string;
  readonly onSubmit: (field: Fields, form: FormData) => unknown;
}

const draftKey = ({ title, about = '' }: Pick<FormProps, 'title' | 'about'>): string =>
  `${thisScreen()} ${title} ${about}`;

/** Fills a form from its draft, and says where that is if the form goes with its screen. */
function useRestored(form: RefObject<HTMLFormElement | null>, key: string): void {
  useEffect(() => {
    const [draft, place] = [readDraft(key), location.hash];
    const stop = draft && form.current ? restoreFields(form.current, draft) : undefined;
    return () => {
      stop?.();
      if (readDraft(key) && location.hash !== place)
        offer('What you typed is kept', { label: 'Go back to it', run: () => location.assign(place) });
    };
  }, [form, key]);
}

/** A form that keeps what was typed: when it fails, when a stray click or key would close it, and when its page goes. */
export function FormModal({ submit, danger, about, onSubmit, children, ...modal }: FormProps): ReactNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const [key] = useState(draftKey({ title: modal.title, about }));
  const [draft, setDraft] = useState<'none' | 'typed' | 'defended'>(readDraft(key) ? 'typed' : 'none');
  const element = useRef<HTMLFormElement>(null);
  const errorId = useId();
  useRestored(element, key);
  const close = (): void => {
    keepDraft(key, undefined);
    modal.onClose();
  };
  const note = ({ target, currentTarget }: SyntheticEvent<HTMLFormElement>): void => {
    if (!isTyped(target as Element) && draft === 'none') return;
    setDraft('typed');
    // A confirmation is never asked again unprompted.
    if (!danger) keepDraft(key, { ...readDraft(key), ...readFields(currentTarget) });
  };
  const send = async (form: FormData): Promise<void> => {
    setState({ busy: true });
    try {
      await onSubmit((name) => (form.get(name) as string | null) || undefined, form);
      close();
    } catch (error) {
      setState({ error: describeError(error) });
    }
    announceChange();
  };
  return (
    <Modal {...modal} onClose={() => (draft === 'none' ? modal.onClose() : setDraft('defended'))}>
      <form
        ref={element}
        onChange={note}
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
          <Button onClick={close}>{draft === 'defended' ? 'Discard' : 'Cancel'}</Button>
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

/** A button that asks something first. With a draft, its form is open from the start. */
export function FormButton({ button, ...form }: FormButtonProps): ReactNode {
  const [pressed, setOpen] = useState(false);
  const open = useDraft(draftKey(form)) !== undefined || pressed;
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && <FormModal {...form} onClose={() => setOpen(false)} />}
    </>
  );
}
