import { refractor } from 'refractor/core';
import bash from 'refractor/bash';
import cmake from 'refractor/cmake';
import dart from 'refractor/dart';
import docker from 'refractor/docker';
import elixir from 'refractor/elixir';
import graphql from 'refractor/graphql';
import groovy from 'refractor/groovy';
import haskell from 'refractor/haskell';
import hcl from 'refractor/hcl';
import ini from 'refractor/ini';
import javascript from 'refractor/javascript';

import lua from 'refractor/lua';
import makefile from 'refractor/makefile';
import markup from 'refractor/markup';
import nix from 'refractor/nix';
import objectivec from 'refractor/objectivec';
import perl from 'refractor/perl';
import powershell from 'refractor/powershell';
import properties from 'refractor/properties';
import protobuf from 'refractor/protobuf';
import r from 'refractor/r';
import scala from 'refractor/scala';
import scss from 'refractor/scss';
import sql from 'refractor/sql';
import swift from 'refractor/swift';
import toml from 'refractor/toml';
import yaml from 'refractor/yaml';
import zig from 'refractor/zig';

const SYNTAXES = [
  markup,
  javascript,
  sql,
  yaml,
  docker,
  toml,
  ini,
  properties,
  makefile,
  hcl,

  swift,
  dart,
  scala,
  groovy,
  objectivec,
  lua,
  elixir,
  haskell,
  perl,
  r,
  nix,
  zig,
  cmake,
  protobuf,
  graphql,
  powershell,
  bash,
  scss,
];
for (const syntax of SYNTAXES) refractor.register(syntax);

type Tree = ReturnType<typeof refractor.highlight>['children'][number];

export interface Piece {
  readonly text: string;
  readonly isComment: boolean;
}

function piecesOf(node: Tree): Piece[] {
  if (node.type !== 'element') return [{ text: 'value' in node ? node.value : '', isComment: false }];
  const pieces = node.children.flatMap(piecesOf);
  const isComment = [node.properties.className].flat().includes('comment');
  return isComment ? [{ text: pieces.map(({ text }) => text).join(''), isComment }] : pieces;
}

/** A whole text, in pieces. */
export const tokenize = (text: string, language: string): Piece[] =>
  refractor.highlight(text, language).children.flatMap(piecesOf);
