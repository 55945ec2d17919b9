// The addresses of the pages for studying. A guest's begin with "watch/", and lead only to others such.

const GUESTS = /^(watch\/|(review\/|replay\/)?(shared|seats)\/)/;

/** Whether the user came by a link to watch or to a seat. */
export const isGuest = () => GUESTS.test(location.hash.slice(1));

/**
 * @param {'review' | 'setup'} page
 * @param {Analysis} analysis
 */
export const addressOf = (page, analysis, isForGuest = isGuest()) =>
  `#${isForGuest ? 'watch/' : ''}${page}?${encodeURIComponent(JSON.stringify(analysis))}`;

/**
 * Opens it afresh, also if the address already says the same.
 * @param {string} address
 */
export function visit(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = address;
}

/**
 * Lets a reload, a bookmark and the browser's Back find the page as it now is.
 * @param {string} address
 */
export const remember = (address) => history.replaceState(null, '', address);
