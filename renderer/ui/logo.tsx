import type { ReactNode } from 'react';

/** The open ring of the mark, in a square of 24. */
export const LOGO_RING = 'M18.4 5.6a9 9 0 1 0 0 12.8';

export function Logo({ size }: Readonly<{ size: number }>): ReactNode {
  return (
    <svg className="logo" width={size} height={size} viewBox="0 0 24 24" aria-hidden>
      <path d={LOGO_RING} fill="none" stroke="currentColor" strokeWidth="3.2" strokeLinecap="round" />
      <circle cx="12" cy="12" r="3" fill="currentColor" />
    </svg>
  );
}
