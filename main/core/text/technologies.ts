import { NOT_A_PACKAGE, tagOfPackage } from './packages.ts';

export type TechnologyGroup = 'language' | 'framework' | 'data' | 'platform' | 'tool' | 'protocol' | 'topic';

export interface Technology {
  readonly tag: string;
  readonly label: string;
  readonly group: TechnologyGroup;
}

// Label | words besides the label | file endings and names.
// A label that starts with ! is also an everyday word, so in text it does not count.
const TABLE: Readonly<Record<TechnologyGroup, string>> = {
  language: `TypeScript||.ts .tsx .mts .cts; JavaScript||.js .jsx .mjs .cjs; Python||.py .pyi .pyx; Rust|rustc|.rs;
    !Go|golang|.go; Java||.java; Kotlin||.kt .kts; !Swift||.swift; !C||.c; C++|cpp|.cc .cpp .cxx .hpp .hh; C#|csharp|.cs;
    Ruby||.rb; PHP||.php; Scala||.scala; Elixir||.ex .exs; Erlang||.erl; Haskell||.hs; Lua||.lua; !Dart||.dart;
    !Zig||.zig; Perl||.pl .pm; !R||.r; !Julia||.jl; Clojure||.clj .cljs; OCaml||.ml; Objective-C||.mm; MATLAB; Prolog; F#|fsharp|.fs; Groovy||.groovy;
    !Shell|bash zsh|.sh .bash .zsh .fish; PowerShell||.ps1; SQL||.sql; HTML||.html; CSS|sass scss|.css .scss .sass .less`,
  framework: `React|react-dom; Vue||.vue; Svelte||.svelte; Angular|@angular/core; Next.js|nextjs; Nuxt; !Express|expressjs;
    Fastify; Hono; NestJS|@nestjs/core; Django; Flask; FastAPI; Werkzeug; Jinja|jinja2; !Click; !Rails; Laravel;
    !Spring|spring-boot; Electron; Tauri; Flutter; Tailwind|tailwindcss; Redux; Zustand; Zod; Pydantic; jQuery; Tokio;
    Serde; !Clap; Crossbeam|crossbeam-channel crossbeam-deque; Rayon; Actix|actix-web; Axum; NumPy; pandas; SciPy; Dask;
    Matplotlib; PyTorch|torch; TensorFlow; scikit-learn|sklearn; Celery; asyncio; urllib3; Axios; Lodash; JSX||.jsx .tsx; PCRE2|pcre;
    React-Native; SolidJS; !Remix; !Astro||.astro; Koa; aiohttp; Starlette; Sinatra; Sidekiq; Symfony; !Phoenix; Quarkus;
    Micronaut; Ktor; Netty; !Jackson; Guava; SLF4J; Log4j; !Gin; !Echo; !Fiber; !Chi; !Gorilla; !Cobra; ASP.NET||.cshtml .razor;
    !Rocket`,
  data: `Postgres|postgresql pg psycopg psycopg2 asyncpg; MySQL|mariadb mysql2; SQLite|sqlite3 better-sqlite3 rusqlite;
    Redis|ioredis valkey; MongoDB|mongo mongoose pymongo; Elasticsearch|opensearch; DynamoDB; Cassandra; ClickHouse;
    Kafka|kafkajs; RabbitMQ|amqp amqplib; Memcached; Prisma|@prisma/client|.prisma; SQLAlchemy; Drizzle|drizzle-orm; S3;
    NetCDF|netcdf4; Zarr; HDF5|h5py; MSSQL; !H2; !Hibernate; GORM; Entity-Framework; !Doctrine; TypeORM;
    Sequelize; !Diesel; SQLx; !Dapper; Ecto`,
  platform: `Node.js|nodejs; Deno||deno.json; Bun||bun.lock bun.lockb; Docker|dockerfile dockerode|dockerfile docker-compose.yml compose.yaml;
    Kubernetes|k8s kubectl; AWS|aws-sdk boto3; Cloudflare|wrangler miniflare|wrangler.toml; Vercel; Netlify; Fastly; Azure;
    GCP; Firebase; Supabase; Heroku; E2B; nginx; Linux; macOS|osx; !Windows|win32 msvc; Android; iOS; WebAssembly|wasm|.wat;
    !Stripe; Sentry; PyPy`,
  tool: `Terraform||.tf; Ansible; GitHub-Actions; !Travis||.travis.yml; AppVeyor||appveyor.yml; webpack; Vite; esbuild; !Rollup;
    Babel|@babel/core; ESLint; !Prettier; Jest; Vitest; Mocha; Playwright|@playwright/test; Cypress; pytest||conftest.py;
    tox||tox.ini; mypy; Ruff; Sphinx; Docutils; setuptools||setup.py; Cargo||cargo.toml; npm||.npmrc; pnpm||pnpm-workspace.yaml; !Yarn||.yarnrc.yml; Gradle||build.gradle build.gradle.kts; Maven||pom.xml;
    CMake||cmakelists.txt; Bazel; Nix||.nix; Homebrew; LaTeX||.tex; Prometheus; OpenTelemetry; JUnit; Mockito; RSpec;
    PHPUnit; xUnit; NUnit; !Testify`,
  protocol: `GraphQL||.graphql; gRPC; Protobuf||.proto; WebSocket|websockets; OAuth|oauth2; TLS|ssl openssl; WSGI; ASGI; MCP`,
  topic: `JWT|jsonwebtoken pyjwt; CORS; CSRF; OpenAPI|swagger; Unicode|utf-8 utf8 utf-16; Regex|regexp regexes`,
};

const byWord = new Map<string, string>();
const byFile = new Map<string, string>();

export const TECHNOLOGIES: ReadonlyMap<string, Technology> = new Map(
  Object.entries(TABLE).flatMap(([group, rows]) =>
    rows.split(/;\s+/).map((row): [string, Technology] => {
      const [name = '', words = '', files = ''] = row.split('|');
      const label = name.replace(/^!/, '');
      const tag = label.toLowerCase();
      const aliases = words.split(' ').filter(Boolean);
      for (const word of name === label ? [tag, ...aliases] : aliases) byWord.set(word, tag);
      for (const file of files.split(' ').filter(Boolean)) byFile.set(file, tag);
      return [tag, { tag, label: label.replace(/(?<=GitHub|React|Entity)-/, ' '), group: group as TechnologyGroup }];
    }),
  ),
);

export function technologiesInText(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z][a-z\d]*(?:[.-][a-z\d]+)?(?:\+\+|#)?/g) ?? [];
  const tags = words.flatMap((word) => byWord.get(word) ?? byWord.get(word.split('-', 1)[0] ?? '') ?? []);
  return /\w (?:on|for|under) Windows\b/.test(text) ? [...tags, 'windows'] : tags;
}

/** Everyday words too, which are a name only with a capital in the middle of a sentence. */
const HOMONYMS =
  /\b(?:react(?!-)|redux|rust|flask|electron|celery|cargo|jest|mocha|cypress|babel|sphinx|sentry|bun|azure|drizzle|playwright|homebrew|guava)\b/gi;

/** The technologies that a sentence is about: "we chose React", and not "React to price changes". */
export function technologiesNamed(text: string): string[] {
  const isName = (word: string, at: number): boolean =>
    /^[A-Z]/.test(word) && /[\w,] $/.test(text.slice(Math.max(at - 2, 0), at));
  return [...new Set(technologiesInText(text.replace(HOMONYMS, (word, at: number) => (isName(word, at) ? word : ''))))];
}

export function technologiesOfPath(path: string): string[] {
  if (path.startsWith('.github/workflows/')) return ['github-actions'];
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  return [byFile.get(name), byFile.get(name.slice(Math.max(name.lastIndexOf('.'), 0)))].flatMap((tag) => tag ?? []);
}

/** The technology that a package or an imported module is. Only a file shows a language. */
export function technologyOfDependency(name: string): string | undefined {
  const own = TECHNOLOGIES.get(name.toLowerCase());
  return own && own.group !== 'language' && !NOT_A_PACKAGE.has(own.tag) ? own.tag : tagOfPackage(name);
}
