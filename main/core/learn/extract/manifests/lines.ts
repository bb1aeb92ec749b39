import { isDevGroup, type Reader } from './declared.ts';

/** What is marked as indirect was chosen by another module. */
export const readGoMod: Reader = (text) =>
  [...text.matchAll(/^require\s*(?:\((.*?)^\)|([^\n]+))/gms)]
    .flatMap(([, block, single = '']) => (block ?? single).split('\n'))
    .flatMap((line) => {
      const [, name, spec = ''] = /^\s*"?([\w.~/-]+)"? (v\S+)/.exec(line) ?? [];
      return name && !/\/\/ indirect/.test(line) ? { name, spec, dev: false } : [];
    });

/** A Gemfile or a gemspec. */
export const readGems: Reader = (text) => {
  const blocks: boolean[] = [];
  return text.split('\n').flatMap((source) => {
    const line = source.replace(/(?:^|\s)#.*/, '').trim();
    if (/\bdo\b[^"']*$|^(?:if|unless|case|begin)\b/.test(line)) blocks.push(/^group\b/.test(line) && isDevGroup(line));
    else if (line === 'end') blocks.pop();
    const [, call = '', name, spec = ''] = /^(gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["'](.*)/.exec(line) ?? [];
    const dev = blocks.includes(true) || isDevGroup(`${call} ${/\bgroups?\b.*/.exec(spec)?.[0] ?? ''}`);
    return name ? { name, spec, dev } : [];
  });
};

export const readMixExs: Reader = (text) =>
  [...text.matchAll(/^[\s[]*\{:(\w+),\s*((?:"[~>=<\d]|git|path:|in_umbrella)[^}]*)\}/gm)].map(
    ([, name = '', spec = '']) => ({ name, spec, dev: spec.includes('only:') && !spec.includes(':prod') }),
  );
