// electron-builder's `beforeBuild` hook. False tells it neither to rebuild nor to collect node_modules.
'use strict';
module.exports = () => false;
