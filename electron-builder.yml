# scripts/tasks/package.ts fills release/stage for one system, and then runs electron-builder with this file.
appId: app.continuum.desktop
productName: Continuum
artifactName: Continuum-${version}-${os}-${arch}.${ext}
directories:
  app: release/stage/app
  buildResources: assets
  output: release
publish: null

# Both SQLite packages are N-API and come prebuilt. They sit beside the archive, where SQLite can open its extension.
beforeBuild: scripts/lib/modules-are-staged.cjs
asarUnpack:
  - dist/onnx/**
extraResources:
  - from: release/stage/resources
    to: .
  - from: release/stage/modules
    to: node_modules
electronLanguages: [en, en-US]

electronFuses:
  # The MCP helper, the command line and the model process are this binary, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  onlyLoadAppFromAsar: true

mac:
  target: dmg
  category: public.app-category.developer-tools
  icon: assets/icon.icns
  darkModeSupport: true
  hardenedRuntime: true
  entitlements: assets/entitlements.mac.plist
  entitlementsInherit: assets/entitlements.mac.plist
  extendInfo:
    # In the menu bar only, with no icon in the Dock.
    LSUIElement: true
    NSDocumentsFolderUsageDescription: Continuum reads the git repositories that you keep here.
    NSDesktopFolderUsageDescription: Continuum reads the git repositories that you keep here.

win:
  target: nsis
  icon: assets/icon.ico
nsis:
  oneClick: true
  perMachine: false
  deleteAppDataOnUninstall: false

linux:
  target: [AppImage, deb]
  # `continuum` is the command line.
  executableName: continuum-desktop
  icon: assets/icons
  category: Development
  maintainer: The Continuum contributors
  synopsis: A memory of why your code changed
  syncDesktopName: true
deb:
  packageName: continuum-memory
  # Puts the command line on the PATH. An install script for it would replace electron-builder's own.
  fpm: [assets/deb/continuum=/usr/bin/continuum]
  packageCategory: devel
  depends:
    - git
    - libgtk-3-0
    - libnss3
    # Where the library was renamed, the old name may be met by an OSS emulation that lacks some of its functions.
    - libasound2t64 | libasound2
    - libgbm1
    - libnotify4
    - libxss1
    - libxtst6
    - libatspi2.0-0
    - xdg-utils
