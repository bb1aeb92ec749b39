import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Question } from '../../shared/contract/questions.ts';
import { LIMITS } from '../../shared/limits.ts';
import { call } from '../api.ts';
import { dayName } from '../data/words.ts';

import { FormButton } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { Section } from '../ui/page.tsx';
import { Row } from '../ui/rows.tsx';
import { Decision, useSteady } from './decision.tsx';

function QuestionRow({
  question: { id, text, project, date },
  open,
}: Readonly<{ question: Question; open: boolean }>): ReactNode {
  return (
    <Row
      lead={<CircleHelp size={15} className="kind-icon" aria-hidden />}
      title={
        <span>
          <Highlight text={text} />
        </span>
      }
      note={`${project} · ${dayName(date)}`}
    >
      <Decision open={open} choices={[{ label: 'Dismiss', quiet: true, held: { id } }]}>
        {(spent) => (
          <FormButton
            button={{ children: 'Answer', spent }}
            title="Answer"
            about={id}
            submit="Save"
            onSubmit={(field) => call('answer', { id, text: field('text') ?? '' })}
          >
            <Field label={text} hint="Your answer becomes a memory on that commit.">
              <textarea className="input" name="text" required maxLength={LIMITS.memory} />
            </Field>
          </FormButton>
        )}
      </Decision>
    </Row>
  );
}

export function Questions({ questions }: Readonly<{ questions: readonly Question[] }>): ReactNode {
  const rows = useSteady(questions);
  if (rows.length === 0) return null;
  return (
    <Section title="Questions" note="What your commits did not say">
      <div className="card">
        {rows.map(([question, open]) => (
          <QuestionRow key={question.id} question={question} open={open} />
        ))}
      </div>
    </Section>
  );
}
