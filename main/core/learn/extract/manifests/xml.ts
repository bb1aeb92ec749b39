import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { Reader } from './declared.ts';

function elementsOf(text: string): XmlElement[] {
  const elements = [parseXml(text.trim(), { ignoreUndefinedEntities: true }).root ?? []].flat();
  for (const element of elements) elements.push(...childrenOf(element));
  return elements;
}

const childrenOf = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);

const fieldOf = (element: XmlElement, name: string): string =>
  element.attributes[name] ??
  childrenOf(element)
    .find((child) => child.name === name)
    ?.text.trim() ??
  '';

export const readPom: Reader = (text) => {
  const elements = elementsOf(text);
  const properties = new Map(
    elements
      .filter(({ name }) => name === 'properties')
      .flatMap(childrenOf)
      .map(({ name, text: value }) => [`\${${name}}`, value]),
  );
  return elements
    .filter(({ name }) => name === 'dependency' || name === 'plugin')
    .flatMap((element) => {
      const [name, version] = [fieldOf(element, 'artifactId'), fieldOf(element, 'version')];
      const isOwnModule = /^\$\{(?:project|parent)\./.test(version);
      const dev = element.name === 'plugin' || fieldOf(element, 'scope') === 'test';
      return isOwnModule || name.includes('$') ? [] : { name, spec: properties.get(version) ?? version, dev };
    });
};

/** A project file, or the central list of NuGet versions. */
export const readMsBuild: Reader = (text, path) =>
  elementsOf(text)
    .filter(({ name }) => /^(?:Global)?Package(?:Reference|Version)$/.test(name))
    .map((element) => ({
      name: fieldOf(element, 'Include'),
      spec: fieldOf(element, 'Version'),
      dev: /Tests?\.\w+$/.test(path) || fieldOf(element, 'PrivateAssets').toLowerCase() === 'all',
    }));
