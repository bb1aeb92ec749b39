import { EyeOff, FileText, FolderOpen, Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectStatus } from '../../shared/contract/projects.ts';
import { plural } from '../../shared/format.ts';
import { call, desktop, inApp } from '../api.ts';
import { configure, showToast } from '../data/act.ts';
import { useActivity } from '../data/activity.ts';
import { useQuery } from '../data/query.ts';
import { href, navigate } from '../data/route.ts';
import { forScreen } from '../data/wording.ts';
import { capital, count, percent, shortPath } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { FormButton } from '../ui/dialog.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Badge, Meter, Row } from '../ui/rows.tsx';
import { Loaded } from '../ui/state.tsx';
import { Locate, useClones } from './folders.tsx';
import { Forges } from './forge.tsx';
import { ForgetProject } from './forget-project.tsx';
import { KeepMore } from './keep-more.tsx';
import { Grouping, useKeptApart } from './grouping.tsx';
import { NoHistory } from './no-history.tsx';

type Props = Readonly<{ project: ProjectStatus }>;

function Health({ project }: Props): ReactNode {
  if (project.health !== 'ok') return <Badge tone="warning">Needs attention</Badge>;
  if (!project.path) return <Badge>Not tracked here</Badge>;
  if (project.commits + project.pending === 0) return <Badge>No commits yet</Badge>;
  return project.pending > 0 ? <Badge>{count(project.pending)} to read</Badge> : <Badge tone="good">Up to date</Badge>;
}

function Actions({ project: { name: project, health } }: Props): ReactNode {
  return (
    <>
      {health !== 'ok' && (
        <>
          <Locate name={project} verb="Locate" />
          <Button
            icon={RefreshCw}
            look="quiet"
            label={`Check ${project} again`}
            run={() => call('index', { project, vectors: false })}
          />
        </>
      )}
      <FormButton
        button={{ icon: FileText, look: 'quiet', label: `Write a snapshot of ${project}` }}
        title="Write CONTINUUM.md"
        submit="Write"
        onSubmit={async () =>
          showToast((await call('snapshot', { project })).changed ? 'Written' : 'It was up to date')
        }
      >
        <p>
          Puts the decisions, constraints and rejected paths of {project} into <code>CONTINUUM.md</code> at the top of
          its repository. Whatever you wrote outside the markers stays.
        </p>
      </FormButton>
      {inApp && (
        <Button
          icon={FolderOpen}
          look="quiet"
          label={`Show the folder of ${project}`}
          run={() => desktop('showProject', { project })}
        />
      )}
      <FormButton
        button={{ icon: EyeOff, look: 'quiet', label: `Stop tracking ${project}` }}
        title={`Stop tracking ${project}?`}
        submit="Stop tracking"
        danger
        onSubmit={() => call('untrack', { project })}
      >
        <p>New commits are no longer read. Its memories stay, and the repository is not touched.</p>
      </FormButton>
    </>
  );
}

function ProjectRow({ project, meanings }: Props & Readonly<{ meanings: boolean }>): ReactNode {
  const { name, path, commits, memories, embedded, pending, health, remedy } = project;
  const keptApart = useKeptApart(name);
  const clones = useClones(name);
  const learning = meanings && embedded < memories && `${percent(embedded / memories)} searchable by meaning`;
  const trouble = health !== 'ok' && (
    <p className="notice warning">
      {capital(health).replace(/\.?$/, '.')} {remedy && forScreen(remedy)}
    </p>
  );
  const state = trouble || (pending > 0 && <Meter share={commits / (commits + pending)} />) || keptApart;
  return (
    <Row
      title={
        <>
          <a className="link" href={href('timeline', { project: name })} data-row>
            {name}
          </a>
          <Health project={project} />
        </>
      }
      note={[plural(commits, 'commit'), plural(memories, 'memory'), learning, path && shortPath(path)]
        .filter(Boolean)
        .join(' · ')}
      below={
        (state || clones) && (
          <>
            {state}
            {clones}
          </>
        )
      }
    >
      <Grouping name={name} />
      {path ? <Actions project={project} /> : <Locate name={name} verb="Track" />}
      <ForgetProject project={name} />
    </Row>
  );
}

function Banner({ projects }: Readonly<{ projects: readonly ProjectStatus[] }>): ReactNode {
  const { activity, cause } = useActivity();
  const saidBelow = projects.some(({ health }) => health !== 'ok' && cause?.includes(health));
  if (activity !== 'paused')
    return cause && activity === 'trouble' && !saidBelow && <p className="notice warning">{cause}</p>;
  return (
    <div className="notice inline">
      <span className="grow">Indexing is paused. New commits wait until you resume.</span>
      <Button run={() => configure({ paused: false })}>Resume</Button>
    </div>
  );
}

export function ProjectsScreen(): ReactNode {
  const query = useQuery('status', {});
  const add = (
    <Button icon={Plus} onClick={() => navigate('setup')}>
      Add repositories
    </Button>
  );
  return (
    <Page title="Projects" tools={add}>
      <Loaded query={query}>
        {({ projects, models, kinds, warnings }) =>
          projects.length === 0 ? (
            <NoHistory>Continuum only reads your repositories, and nothing leaves this computer.</NoHistory>
          ) : (
            <>
              <Banner projects={projects} />
              {warnings.map((warning) => (
                <p key={warning} className="notice warning">
                  {forScreen(warning)}
                </p>
              ))}
              <KeepMore />
              <div className="card">
                {projects.map((project) => (
                  <ProjectRow key={project.name} project={project} meanings={models.embedding !== null} />
                ))}
              </div>
              <Forges projects={projects.flatMap(({ name, path }) => (path ? name : []))} />
              <Section
                title="What is remembered"
                note={
                  models.embedding
                    ? `Searched by keyword, and by meaning with ${models.embedding}`
                    : `Searched by keyword alone. ${forScreen(models.reason ?? '')}`
                }
              >
                <div className="tiles">
                  {Object.entries(kinds)
                    .filter(([, total]) => total > 0)
                    .sort(([, a], [, b]) => b - a)
                    .map(([kind, total]) => (
                      <a key={kind} className="tile" href={href('timeline', { kind, show: 'all' })} data-row>
                        <span className="muted">{capital(kind)}</span>
                        <strong className="digits">{count(total)}</strong>
                      </a>
                    ))}
                </div>
                <p className="muted row-note">
                  Changes include version bumps, formatting and bots, which the timeline leaves out.
                </p>
              </Section>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
