#!/usr/bin/env node
// The `continuum` command. It checks Node's version before anything native loads: SQLite's addon crashes Node 20.
'use strict';
const runtime = require('./runtime.cjs');
const entry = require('path').join(__dirname, '..', 'dist', 'cli.js');

if (!require('fs').existsSync(entry)) {
  process.stderr.write('Continuum is not built. Run "npm run build" in its folder.\n');
  process.exit(1);
}
if (runtime.isNewEnough(13)) {
  require('module').enableCompileCache();
  import(require('url').pathToFileURL(entry).href);
} else runtime.rerun(__filename, process.argv.slice(2));
