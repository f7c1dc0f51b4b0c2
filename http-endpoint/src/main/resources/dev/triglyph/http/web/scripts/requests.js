// Asks the server. A refusal becomes an error with the server's message.

export async function request(url, options) {
  const response = await fetch(url, { cache: 'no-store', ...options }).catch(error => {
    throw error.name === 'AbortError' ? error : new Error('The server cannot be reached.');
  });
  if (!response.ok) {
    throw new Error((await response.text()).trim() || `The server answered ${response.status}.`);
  }
  return response;
}

export async function getJson(url, signal) {
  return (await request(url, { headers: { Accept: 'application/json' }, signal })).json();
}
