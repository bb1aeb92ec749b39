import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Highlight } from './highlight.tsx';

const html = (text: string, query?: string) => renderToStaticMarkup(<Highlight text={text} query={query} />);

test('stress is bold, and its words are still marked', () => {
  expect(html('The default is **never**.', 'never')).toBe('The default is <strong><mark>never</mark></strong>.');
});

test.each(['src/**/test/**', 'f(**args, **kwargs)', '2**n and 3**n'])('the stars of %s stay', (text) => {
  expect(html(text)).toBe(text);
});
