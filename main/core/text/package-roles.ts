// The job that a package does, and the usual names of those that do it. One of them can take another's place.
// A name that ends in * stands for a family.
const TABLE = `
HTTP client: axios ky got node-fetch cross-fetch isomorphic-fetch isomorphic-unfetch unfetch whatwg-fetch ofetch ohmyfetch
  superagent request request-promise undici wretch redaxios needle requests httpx aiohttp httplib2 pycurl niquests reqwest ureq
  isahc surf resty faraday httparty rest-client typhoeus guzzle http-client okhttp httpclient httpclient5 retrofit restsharp
  flurl.http refit dio httpoison tesla req;
date library: moment moment-timezone dayjs date-fns date-fns-tz luxon dateformat @js-joda/* temporal-polyfill
  @js-temporal/polyfill spacetime arrow pendulum maya delorean whenever chrono jiff joda-time threetenbp nodatime carbon timex;
test runner: jest vitest mocha ava jasmine tape tap uvu karma pytest nose nose2 junit junit-jupiter testng rspec rspec-rails
  minitest xunit nunit mstest.testframework phpunit pest;
browser driver: cypress playwright @playwright/test playwright-core puppeteer puppeteer-core jest-puppeteer selenium
  selenium-webdriver webdriverio nightwatch testcafe protractor pyppeteer;
bundler: webpack vite rollup parcel parcel-bundler esbuild tsup tsdown unbuild snowpack browserify react-scripts
  @vue/cli-service @rspack/core @rsbuild/core rolldown microbundle laravel-mix;
TypeScript runner: ts-node ts-node-dev tsx esno jiti sucrase-node esbuild-register @swc/register;
file watcher: nodemon node-dev;
linter: eslint tslint @biomejs/biome oxlint jshint standard xo flake8 pylint ruff pyflakes pycodestyle;
formatter: prettier @biomejs/biome dprint oxfmt black yapf autopep8 isort ruff;
type checker: mypy pyright basedpyright pytype pyre-check ty;
git hook runner: husky simple-git-hooks lefthook yorkie pre-commit prek;
state store: redux react-redux @reduxjs/toolkit zustand jotai recoil mobx valtio vuex pinia effector nanostores flutter_bloc
  flutter_riverpod provider;
data fetcher: swr react-query @tanstack/react-query @apollo/client apollo-client urql;
router: react-router react-router-dom wouter @reach/router @tanstack/react-router;
form library: formik react-hook-form react-final-form redux-form @tanstack/react-form;
validator: zod yup joi @hapi/joi valibot superstruct arktype ajv io-ts class-validator pydantic marshmallow cerberus voluptuous;
styling library: tailwindcss windicss vite-plugin-windicss unocss twind styled-components @emotion/styled @stitches/react
  linaria @vanilla-extract/css styled-jsx;
Sass compiler: sass node-sass sass-embedded;
component library: bootstrap react-bootstrap reactstrap bulma @mui/material @material-ui/core antd @chakra-ui/react
  @mantine/core semantic-ui-react vuetify element-ui element-plus naive-ui @nextui-org/react @heroui/react;
icon set: react-icons lucide-react lucide-vue-next feather-icons react-feather @heroicons/react @tabler/icons*
  @fortawesome/* font-awesome phosphor-react @phosphor-icons/* @radix-ui/react-icons @mui/icons-material bootstrap-icons;
toast library: react-toastify react-hot-toast sonner notistack vue-toastification toastr notyf;
chart library: chart.js recharts echarts apexcharts highcharts victory @nivo/* plotly.js chartist uplot;
animation library: framer-motion motion react-spring @react-spring/web gsap animejs;
virtual list: react-window react-virtualized react-virtual @tanstack/react-virtual react-virtuoso virtua;
drag and drop library: react-dnd react-beautiful-dnd @hello-pangea/dnd @dnd-kit/core sortablejs vuedraggable;
editor: draft-js slate quill react-quill @tiptap/core @tiptap/react lexical codemirror monaco-editor @monaco-editor/react;
Markdown parser: marked markdown-it showdown remarkable react-markdown markdown-to-jsx micromark snarkdown markdown markdown2
  mistune markdown-it-py commonmark pulldown-cmark comrak blackfriday goldmark redcarpet kramdown;
syntax highlighter: prismjs highlight.js shiki shikiji react-syntax-highlighter prism-react-renderer;
HTML sanitizer: dompurify isomorphic-dompurify sanitize-html xss bleach nh3;
translation library: react-intl react-i18next next-i18next next-intl next-translate @lingui/react;
class name helper: classnames clsx;
utility library: lodash lodash-es underscore ramda remeda es-toolkit radash;
id generator: uuid nanoid shortid cuid @paralleldrive/cuid2 ulid shortuuid;
terminal colour library: chalk colors kleur picocolors ansis colorette ansi-colors yoctocolors colorama termcolor;
argument parser: commander yargs minimist mri meow cac arg args-parser citty click typer docopt fire clap structopt argh lexopt
  pico-args cobra kingpin picocli jcommander;
file matcher: glob fast-glob globby tinyglobby;
logger: winston pino bunyan loglevel consola log4js loguru structlog logrus zap zerolog env_logger tracing-subscriber log4j
  log4j-core logback-classic serilog nlog;
web framework: express fastify koa hono restify @hapi/hapi polka flask django fastapi bottle sanic quart litestar falcon
  actix-web axum rocket warp gin echo fiber chi mux httprouter sinatra;
application server: gunicorn uwsgi waitress uvicorn hypercorn daphne granian puma unicorn thin passenger;
ORM: prisma @prisma/client drizzle-orm typeorm sequelize knex kysely objection @mikro-orm/core sqlalchemy flask-sqlalchemy
  peewee tortoise-orm sqlmodel diesel sqlx sea-orm gorm;
database driver: pg postgres mysql mysql2 mariadb sqlite3 better-sqlite3 mongodb mongoose psycopg psycopg2 psycopg2-binary
  asyncpg pymysql mysqlclient pymongo pq pgx go-sqlite3 rusqlite;
cache client: redis ioredis @upstash/redis aioredis valkey memcached pymemcache python-memcached pylibmc redigo go-redis jedis
  lettuce-core;
job queue: bull bullmq agenda bee-queue pg-boss celery rq dramatiq huey arq sidekiq resque delayed_job good_job solid_queue;
scheduler: cron node-cron node-schedule croner apscheduler schedule;
password hasher: bcrypt bcryptjs bcrypt-nodejs argon2 argon2-cffi password-hash passlib;
JWT library: jsonwebtoken jose jwt-simple pyjwt python-jose jwcrypto jwt-go;
sign-in library: next-auth passport lucia better-auth @clerk/nextjs @auth0/nextjs-auth0;
cryptography library: cryptography pycrypto pycryptodome pycryptodomex;
mail sender: nodemailer @sendgrid/mail resend postmark mailgun.js sendgrid;
image library: sharp jimp gm pillow wand;
JSON library: simplejson ujson orjson gson moshi jackson-databind fastjson newtonsoft.json system.text.json poison jason;
YAML library: js-yaml yaml yamljs pyyaml ruamel.yaml;
WebSocket library: ws socket.io uwebsockets.js sockjs;
desktop packager: electron-packager electron-builder @electron-forge/cli`;

const ROLES = TABLE.split(';').map((row) => {
  const [role = '', list = ''] = row.trim().split(':');
  const names = list.trim().split(/\s+/);
  return { role, names: new Set(names), families: names.flatMap((name) => /^(.+)\*$/.exec(name)?.[1] ?? []) };
});

/** The jobs that a package is known for. Go and PHP put an owner before the name. */
export function rolesOf(dependency: string): string[] {
  const name = dependency.startsWith('@') ? dependency : dependency.replace(/\/v\d+$/, '').replace(/.*\//, '');
  return ROLES.flatMap(({ role, names, families }) =>
    names.has(name) || families.some((family) => name.startsWith(family)) ? role : [],
  );
}

export const sharedRole = (first: string, second: string): string | undefined =>
  rolesOf(first).find((role) => rolesOf(second).includes(role));
