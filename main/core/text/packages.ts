// For each technology's tag, what manifests and imports call it besides. A name that ends in * begins many; a path or a
// dotted name also stands for all that is below it. Maven's are artifact ids, and Java's imports begin with the group.
const TABLE = `
  react react-dom; vue @vue/*; svelte @sveltejs/*; angular @angular/*; next.js next; nestjs @nestjs/*; tailwind tailwindcss;
  redux react-redux @reduxjs/*; react-native expo; solidjs solid-js; remix @remix-run/*; hono @hono/*; tauri @tauri-apps/*;
  django djangorestframework; jinja jinja2; pytorch torch; scikit-learn sklearn; crossbeam crossbeam-*; actix actix-*;
  tokio tokio-*; serde serde-*; pcre2 pcre pcre2-sys;
  rails railties activerecord actionpack; laravel laravel/* illuminate/*; symfony symfony/framework-bundle symfony/symfony;
  spring spring-boot* spring-core spring-context spring-beans spring-web* spring-data-* spring-security-* spring-jdbc
    spring-orm spring-tx org.springframework;
  quarkus quarkus-* io.quarkus; micronaut micronaut-* io.micronaut; ktor ktor-* io.ktor; netty netty-* io.netty;
  jackson jackson-* com.fasterxml.jackson; guava com.google.common; slf4j slf4j-* org.slf4j; log4j log4j-* org.apache.logging.log4j;
  gin github.com/gin-gonic/gin; echo github.com/labstack/echo; fiber github.com/gofiber/fiber; chi github.com/go-chi/chi;
  gorilla github.com/gorilla; cobra github.com/spf13/cobra; asp.net microsoft.aspnetcore microsoft.aspnet;

  postgres postgresql pg pg-promise psycopg psycopg2 psycopg2-binary asyncpg tokio-postgres postgrex npgsql npgsql.* org.postgresql
    github.com/lib/pq github.com/jackc/pgx ext-pgsql ext-pdo-pgsql;
  mysql mysql2 mariadb mariadb-java-client mysql-connector-* mysqlclient pymysql mysqlconnector mysql.data com.mysql
    github.com/go-sql-driver/mysql ext-mysqli ext-pdo-mysql;
  sqlite sqlite3 better-sqlite3 rusqlite aiosqlite sqlite-jdbc org.sqlite node:sqlite bun:sqlite microsoft.data.sqlite
    system.data.sqlite microsoft.entityframeworkcore.sqlite github.com/mattn/go-sqlite3 modernc.org/sqlite ext-pdo-sqlite;
  mssql mssql-jdbc tedious microsoft.data.sqlclient system.data.sqlclient microsoft.entityframeworkcore.sqlserver
    github.com/microsoft/go-mssqldb;
  redis ioredis valkey aioredis jedis lettuce-core redisson redis.clients spring-boot-starter-data-redis stackexchange.redis
    predis/predis ext-redis github.com/redis/go-redis github.com/go-redis/redis github.com/gomodule/redigo;
  mongodb mongo mongoose mongoid pymongo mongodb-driver* mongodb.driver mongodb/mongodb com.mongodb
    spring-boot-starter-data-mongodb go.mongodb.org/mongo-driver;
  elasticsearch opensearch elasticsearch-* @elastic/elasticsearch elasticsearch/elasticsearch elastic.clients.elasticsearch
    org.elasticsearch github.com/elastic/go-elasticsearch;
  dynamodb @aws-sdk/client-dynamodb aws-sdk-dynamodb awssdk.dynamodbv2; s3 @aws-sdk/client-s3 aws-sdk-s3 awssdk.s3;
  cassandra cassandra-driver* github.com/gocql/gocql; clickhouse clickhouse-* @clickhouse/client github.com/clickhouse/clickhouse-go;
  kafka kafkajs kafka-* rdkafka confluent-kafka confluent.kafka spring-kafka org.apache.kafka github.com/segmentio/kafka-go
    github.com/ibm/sarama github.com/shopify/sarama;
  rabbitmq amqp amqplib amqp-client pika bunny lapin rabbitmq.client com.rabbitmq php-amqplib/php-amqplib github.com/rabbitmq/amqp091-go;
  memcached pymemcache dalli spymemcached github.com/bradfitz/gomemcache; h2 com.h2database org.h2;
  prisma @prisma/*; sqlalchemy flask-sqlalchemy; drizzle drizzle-orm; hibernate hibernate-* org.hibernate; gorm gorm.io;
  entity-framework entityframework microsoft.entityframeworkcore; doctrine doctrine/orm doctrine/dbal; netcdf netcdf4; hdf5 h5py;

  node.js @types/node node:*; bun bun-types @types/bun bun:*; docker dockerode github.com/docker/docker;
  kubernetes @kubernetes/* k8s.io; aws aws-sdk* @aws-sdk/* boto3 aws-java-sdk* awssdk.core aws/aws-sdk-php com.amazonaws
    software.amazon.awssdk github.com/aws/aws-sdk-go*;
  cloudflare wrangler miniflare @cloudflare/* cloudflare:*; vercel @vercel/*; netlify @netlify/*; fastly @fastly/*;
  azure @azure/* azure-*; gcp @google-cloud/* google-cloud-* cloud.google.com/go; firebase firebase-admin; supabase @supabase/*;
  windows winapi winapi-util windows-sys pywin32 golang.org/x/sys/windows; webassembly wasm-bindgen;
  stripe stripe-java stripe.net stripe/stripe-php github.com/stripe/stripe-go;
  sentry @sentry/* sentry-* sentry/* io.sentry github.com/getsentry/sentry-go;

  babel @babel/core; playwright @playwright/test playwright-core; junit junit-* org.junit; mockito mockito-* org.mockito;
  rspec rspec-*; phpunit phpunit/phpunit; testify github.com/stretchr/testify;
  prometheus prom-client prometheus-* simpleclient* io.prometheus github.com/prometheus/client-golang;
  opentelemetry @opentelemetry/* opentelemetry-* io.opentelemetry go.opentelemetry.io;
  graphql graphql-* @apollo/* graphene; grpc grpcio grpc-* @grpc/* tonic io.grpc google.golang.org/grpc;
  protobuf protobufjs protobuf-java prost google.protobuf google.golang.org/protobuf github.com/golang/protobuf;
  websocket ws websockets github.com/gorilla/websocket; oauth oauth2 oauthlib golang.org/x/oauth2;
  tls ssl openssl pyopenssl rustls crypto/tls; asgi asgiref; mcp @modelcontextprotocol/*;
  jwt jsonwebtoken pyjwt jjwt* java-jwt firebase/php-jwt github.com/golang-jwt/jwt; openapi swagger* springdoc-*`;

/** The same name is an unrelated package in another ecosystem: `spring` preloads Rails, and `h2` is HTTP/2 in Rust. */
export const NOT_A_PACKAGE: ReadonlySet<string> = new Set(
  'spring h2 echo gin fiber chi cobra gorilla babel'.split(' '),
);

const entries = TABLE.split(';').flatMap((row) => {
  const [tag = '', ...names] = row.trim().split(/\s+/);
  return names.map((name) => [name, tag] as const);
});
const exact = new Map(entries);
const beginnings = entries.flatMap(([name, tag]) => (name.endsWith('*') ? { start: name.slice(0, -1), tag } : []));

/** The tag of a package or an imported module. The longest name that fits decides. */
export function tagOfPackage(written: string): string | undefined {
  const name = written.toLowerCase().replaceAll('_', '-');
  for (let part = name; part; part = part.replace(/[./]?[^./]*$/, '')) {
    // `next/link` is of `next`, but `pg.helpers` may be anyone's.
    const tag = part === name || /[./]/.test(part) || name[part.length] === '/' ? exact.get(part) : undefined;
    if (tag) return tag;
  }
  return beginnings.find(({ start }) => name.startsWith(start))?.tag;
}
