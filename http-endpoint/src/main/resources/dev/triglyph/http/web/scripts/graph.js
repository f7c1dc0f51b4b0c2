// Draws a picture with Cytoscape, at its natural size, so that labels are always readable.

import cytoscape from '../vendor/cytoscape.js';
import { element } from './dom.js';

export const HUES = 6;

const themed = name => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/**
 * `arrange` takes the width and gives the height and the elements, with their positions. A node's
 * data has its label, size, hue, title, href, and its label's side, labelWidth and whether it wraps;
 * an edge's has its label, hue and weight, and may shift its label away from the middle.
 */
export function graph(description, arrange) {
  const container = element('div', { class: 'graph', role: 'img', 'aria-label': description });
  let picture;
  let width = 0;
  const draw = () => {
    const { height, elements } = arrange(width);
    container.style.height = `${height}px`;
    picture?.destroy();
    picture = cytoscape({
      container,
      elements,
      style: style(),
      layout: { name: 'preset', fit: false },
      userZoomingEnabled: false,
      userPanningEnabled: false,
      boxSelectionEnabled: false,
      autounselectify: true,
      pixelRatio: Math.max(2, devicePixelRatio),
    });
    respond(picture, container);
  };
  new ResizeObserver(() => {
    if (container.clientWidth > 0 && container.clientWidth !== width) {
      width = container.clientWidth;
      requestAnimationFrame(draw);
    }
  }).observe(container);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  return container;
}

function respond(picture, container) {
  picture.on('tap', 'node[href]', event => location.assign(event.target.data('href')));
  picture.on('mouseover', 'node', ({ target }) => {
    picture.elements().difference(target.closedNeighborhood()).addClass('faded');
    container.classList.toggle('pointing', Boolean(target.data('href')));
    container.title = target.data('title');
  });
  picture.on('mouseout', 'node', () => {
    picture.elements().removeClass('faded');
    container.classList.remove('pointing');
    container.title = '';
  });
}

function style() {
  const hue = item => themed(item.data('hue') === undefined ? 'muted' : `hue-${item.data('hue')}`);
  const text = {
    'font-family': themed('sans'),
    'text-background-color': themed('surface'),
    'text-background-opacity': 0.92,
    'text-background-padding': 2,
    'text-background-shape': 'round-rectangle',
  };
  const rules = {
    node: {
      ...text,
      label: 'data(label)',
      width: 'data(size)',
      height: 'data(size)',
      'background-color': hue,
      color: themed('ink'),
      'font-size': 12.5,
      'text-wrap': 'ellipsis',
      'text-max-width': 'data(labelWidth)',
      'text-events': 'yes',
    },
    'node[side="left"]': { 'text-halign': 'left', 'text-valign': 'center', 'text-margin-x': -6 },
    'node[side="right"]': { 'text-halign': 'right', 'text-valign': 'center', 'text-margin-x': 6 },
    'node[side="above"]': { 'text-valign': 'top', 'text-margin-y': -6 },
    'node[side="below"]': { 'text-valign': 'bottom', 'text-margin-y': 6 },
    'node[?wraps]': { 'text-wrap': 'wrap', 'line-height': 1.1 },
    'node.centre': { 'background-color': themed('ink'), 'font-weight': 600 },
    'node.rest': { 'background-opacity': 0, 'border-width': 1.5, 'border-color': hue, color: themed('muted') },
    edge: {
      ...text,
      label: 'data(label)',
      width: 'data(weight)',
      color: hue,
      'font-size': 11,
      'line-color': hue,
      'line-opacity': 0.5,
      'curve-style': 'bezier',
      'control-point-step-size': 44,
      'target-arrow-shape': 'triangle',
      'target-arrow-color': hue,
      'source-distance-from-node': 2,
      'target-distance-from-node': 3,
      'arrow-scale': 0.85,
      'text-rotation': 'autorotate',
    },
    'edge[label!=""]': { 'z-index': 1 },
    'edge[labelShiftX]': { 'text-margin-x': 'data(labelShiftX)', 'text-margin-y': 'data(labelShiftY)' },
    'edge:loop': {
      'text-rotation': 'none',
      'loop-direction': 'data(loopDirection)',
      'loop-sweep': '-55deg',
      'control-point-step-size': 'data(loopSize)',
    },
    '.faded': { opacity: 0.15 },
  };
  return Object.entries(rules).map(([selector, declarations]) => ({ selector, style: declarations }));
}
