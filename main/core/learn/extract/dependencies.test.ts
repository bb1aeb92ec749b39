import { expect, test } from 'vitest';
import { createProject } from '../../../../testing/workflow.ts';
import { readCommit } from '../../records/commits/read.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { dependencyChanges } from './dependencies.ts';
import { readManifest } from './manifests/manifest.ts';

const maven = (name: string, more = '') =>
  `\t<dependency><groupId>org.shop</groupId><artifactId>${name}</artifactId>${more}</dependency>`;

/** Each manifest with the dependencies that it declares. A star marks those for development. */
test.each([
  [
    'package.json',
    '{"engines":{"node":"20"},"config":{"port":"80"},"dependencies":{"pg":"8","http":"npm:ky@1"},"devDependencies":{"vitest":"5"}}',
    'pg ky vitest*',
  ],
  ['examples/blog/package.json', '{"dependencies":{"react":"19"}}', 'react*'],
  ['deno.jsonc', '// Aliases\n{"imports":{"@/":"./src/","path":"jsr:@std/path@1"}}', '@std/path'],
  ['composer.json', '{"require":{"php":"8","a/http":"7"},"require-dev":{"b/unit":"9"}}', 'a/http b/unit*'],
  ['pnpm-workspace.yaml', 'packages: [a]\ncatalog:\n  zod: ^4\ncatalogs:\n  old:\n    react: ^17', 'zod react'],
  ['pubspec.yaml', 'version: 1.0.0\ndependencies:\n  dio: ^5.0.0\ndev_dependencies:\n  lints:', 'dio lints*'],
  [
    'Cargo.toml',
    `[package]\ndescription = "2 tools"\n[dependencies]\nmemmap = { package = "memmap2", version = "1" }
     [dev-dependencies]\nwalkdir = "2"\n[target.'cfg(unix)'.dependencies.libc]\nversion = "1"`,
    'memmap2 walkdir* libc',
  ],
  [
    'pyproject.toml',
    `[project]\ndependencies = ["celery[redis]", "HTTPX>=1"]\noptional-dependencies = { async = ["asgiref"], tests = ["tox"] }
     [dependency-groups]\nlint = ["ruff", { include-group = "a" }]\n[tool.ruff]\nselect = ["E"]`,
    'celery httpx asgiref tox* ruff*',
  ],
  [
    'pyproject.toml',
    '[tool.poetry.dependencies]\npython = "^3.9"\nflask = "*"\n[tool.poetry.group.qa.dependencies]\nmypy = "1"',
    'flask mypy*',
  ],
  ['Pipfile', '[packages]\nflask = "*"\n[dev-packages]\ntox = "*"', 'flask tox*'],
  ['requirements/base.txt', '# Pins\n-r other.txt\nRequests==2.0  # why\nrich', 'requests rich'],
  ['requirements/tests.txt', 'pluggy==1\n    # via pytest\npytest==8\n    # via -r tests.in\n', 'pytest*'],
  [
    'setup.py',
    `setup(classifiers=['Web'], install_requires=['a[b]>=1', # it's old\n 'c'], extras_require={'docs': ['sphinx']})`,
    'a c sphinx*',
  ],
  ['setup.cfg', '[options]\npython_requires = 3\ninstall_requires =\n  a>=1\n  b\n[flake8]\nselect = E', 'a b'],
  ['go.mod', 'require a.io/b v1.0.0\nrequire (\n\tc.io/d v1.0.0\n\te.io/f v1.0.0 // indirect\n)', 'a.io/b c.io/d'],
  ['Gemfile', `group :test do\n  gem 'rspec'\nend\ngem "puma", "~> 6"\n# gem 'thin'`, 'rspec* puma'],
  ['mix.exs', '[\n{:plug, "~> 1.0"},\n{:credo, "~> 1.0", only: :dev}\n]', 'plug credo*'],
  [
    'pom.xml',
    `<project><artifactId>shop</artifactId><dependencies>${maven('moshi')}<!-- ${maven('guava')} -->
     ${maven('junit', '<scope>test</scope>')}</dependencies></project>`,
    'moshi junit*',
  ],
  [
    'build.gradle.kts',
    `implementation("a.b:okio:3")\ntestImplementation group: 'a', name: 'junit', version: '4'`,
    'okio junit*',
  ],
  [
    'gradle/libs.versions.toml',
    '[libraries]\na = "x:okio:3"\nb = { module = "x:moshi" }\nc = { group = "x", name = "coil" }',
    'okio moshi coil',
  ],
  ['Shop.Tests.csproj', '<Project><ItemGroup><PackageReference Include="xunit" /></ItemGroup></Project>', 'xunit*'],
  ['Directory.Packages.props', '<Project><PackageVersion Version="2" Include="Dapper" /></Project>', 'dapper'],
])('the dependencies of %s', (path, text, expected) => {
  const declared = [...(readManifest(path, text)?.values() ?? [])];
  expect(declared.map(({ name, dev }) => name + (dev ? '*' : '')).join(' ')).toBe(expected);
});

test('a manifest that is broken on either side, or only laid out anew, changes nothing', () => {
  const [path, before] = ['package.json', '{"dependencies":{"pg":"8"}}'];
  expect(dependencyChanges([{ path, before, after: '{"dependencies":{' }])).toEqual([]);
  expect(dependencyChanges([{ path, before, after: JSON.stringify(JSON.parse(before), null, 2) }])).toEqual([]);
});

test('a commit is recorded with what its manifests gained, lost and updated', async () => {
  const { repo, index, core } = await createProject();
  repo.commit('Begin', { 'pyproject.toml': '[project]\ndependencies = ["requests", "rich>=1", "click"]\n' });
  const id = repo.commit('wip', { 'pyproject.toml': '[project]\ndependencies = ["httpx", "rich>=2", "click"]\n' });
  await index();
  const { dependencies = [] } = readCommit(core.store, requireProject(core, 'shop').id, id) ?? {};
  expect(dependencies.map(({ change, name }) => `${change} ${name}`)).toEqual([
    'added httpx',
    'removed requests',
    'updated rich',
  ]);
});
