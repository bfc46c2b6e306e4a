// Added to a batch's page by page_test.cpp. It uses only what a person could see and touch.
(async () => {
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)];
  const counts = () => all('#grid b').map(label => label.textContent.split(' ').at(-1));
  const press = key => document.dispatchEvent(new KeyboardEvent('keydown', {key}));
  const enter = (name, value) => {
    one(`[name=${name}]`).value = value;
    one(`[name=${name}]`).dispatchEvent(new Event('input', {bubbles: true}));
  };
  const widthOf = image => new Promise(done => Object.assign(new Image(), {
    onload() { done(this.naturalWidth); }, onerror() { done(0); }, src: image.src,
  }));

  if (sessionStorage.seen) {
    const seen = JSON.parse(sessionStorage.seen);
    seen.starsAfterReload = all('#grid .star').map(star => star.textContent);
    seen.command = one('#command').textContent;
    const report = Object.assign(document.createElement('pre'), {id: 'seen'});
    document.body.appendChild(report).textContent = encodeURIComponent(JSON.stringify(seen));
    return;
  }

  const seen = {title: one('h1').textContent, paper: getComputedStyle(one('#grid img')).backgroundColor};
  seen.thumbnailWidth = await widthOf(one('#grid img'));
  all('#grid .open')[1].click();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 's']) press(key);
  seen.enlarged = one('dialog[open] b').textContent;
  seen.largeWidth = await widthOf(one('dialog img'));
  one('#close').click();
  for (const place of [2, 0, 2]) all('#grid .star')[place].click();

  enter('sort', 'minutes');
  seen.sorted = counts();
  enter('coverageFrom', 0.2);
  seen.filtered = counts();
  sessionStorage.seen = JSON.stringify(seen);
  location.reload();
})();
