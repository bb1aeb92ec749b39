import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../api.ts';
import { showToast } from '../data/act.ts';
import { clearCache, useQuery } from '../data/query.ts';
import { FormButton } from '../ui/dialog.tsx';
import { WhatGoes } from '../ui/erasure.tsx';
import { Loaded } from '../ui/state.tsx';

type Props = Readonly<{ project: string }>;

function Preview({ project }: Props): ReactNode {
  const query = useQuery('forgetProjectPreview', { project }, { follows: 'none' });
  return <Loaded query={query}>{(erasure) => <WhatGoes erasure={erasure} />}</Loaded>;
}

export function ForgetProject({ project }: Props): ReactNode {
  const forget = async (): Promise<void> => {
    await call('forgetProject', { project });
    clearCache();
    showToast(`Forgot ${project}`);
  };
  return (
    <FormButton
      button={{ icon: Trash2, look: 'quiet', label: `Forget ${project}` }}
      title={`Forget ${project}?`}
      submit="Forget the project"
      danger
      onSubmit={forget}
    >
      <Preview project={project} />
      <p>
        Its paths and authors go too, here and on your other computers when they sync, and what you shared is withdrawn
        from teams. It is no longer tracked. This cannot be undone. The repository is not touched.
      </p>
    </FormButton>
  );
}
