// The API's own English in Norwegian (bokmål): names, rules, levels and reasons.
// The first phrase that fits is used, so the general ones come last.

/** @type {Record<string, string>} */
export const norwegianApi = {
  black: 'svart',
  white: 'hvit',
  red: 'rød',
  green: 'grønn',
  blue: 'blå',
  yellow: 'gul',
  winner: 'vinneren',
  nobody: 'ingen',
  lap: 'ringløp',
  random: 'tilfeldig',
  greedy: 'grådig',
  careful: 'forsiktig',
  sloppy: 'slurvete',

  "Place a disc so that it encloses a straight line of the opponent's discs, and turn those.":
    'Legg en brikke slik at den stenger inne en rett rekke av motstanderens brikker, og snu dem.',
  'If you cannot, you pass. The game ends when neither player can move, and most discs win.':
    'Kan du ikke det, melder du pass. Spillet er slutt når ingen kan trekke, og den med flest brikker vinner.',
  'Roll the die, and move one of your hats or towers exactly that far in any direction.':
    'Kast terningen, og flytt en av hattene eller tårnene dine nøyaktig så langt, i den retningen du vil.',
  "Landing on opponents' hats captures them under yours, unless they stand on a free zone of their colour.":
    'Lander du på motstanderes hatter, fanger du dem under din, med mindre de står på et fristed i sin egen farge.',
  "Bring a tower to your start field: opponents' hats in it leave the game, and yours are free again.":
    'Før et tårn hjem til startfeltet ditt: motstandernes hatter i det er ute av spillet, og dine er frie igjen.',
  'The last player with a free hat wins.': 'Den siste som har en fri hatt, vinner.',

  'Grabs discs, edges and corners, and does not look ahead':
    'Griper brikker, kanter og hjørner, og ser ikke fremover',
  'Looks {n} move ahead, is tempted by discs, can overlook a reply, and counts out the last {m}':
    'Ser {n} trekk frem, fristes av brikker, kan overse et svar og regner ut de siste {m}',
  'Looks {n} moves ahead, can overlook a reply, and counts out the last {m}':
    'Ser {n} trekk frem, kan overse et svar og regner ut de siste {m}',
  'Looks {n} moves ahead, and counts out the last {m}':
    'Ser {n} trekk frem og regner ut de siste {m}',
  'Plays at random': 'Spiller tilfeldig',
  'Attacks; overlooks threats on {n}% of its turns, and moves in haste on {m}%':
    'Angriper; overser trusler i {n} % av turene, og flytter forhastet i {m} %',
  'Full strength, looking 1 turn ahead': 'Full styrke, ser 1 tur frem',
  'Full strength, looking {n} turns ahead': 'Full styrke, ser {n} turer frem',
  'Takes all that it can, whatever the danger': 'Tar alt den kan, uansett fare',
  'Takes what it can, and keeps out of reach': 'Tar det den kan, og holder seg utenfor rekkevidde',
  'Is careful, but greedy on one turn in ten': 'Er forsiktig, men grådig hver tiende tur',

  'wins by force': 'vinner uansett svar',
  'there is no move to make': 'det finnes ingen trekk',
  'takes a corner': 'tar et hjørne',
  'lies next to the empty corner {field}': 'ligger inntil det tomme hjørnet {field}',
  'lets the opponent take {fields}': 'lar motstanderen ta {fields}',
  'gains 1 stable disc': 'får 1 sikker brikke',
  'gains {n} stable discs': 'får {n} sikre brikker',
  'ends the game': 'avslutter spillet',
  'forces a pass': 'tvinger frem pass',
  'leaves the opponent only {moves}': 'gir motstanderen bare {moves}',
  'turns {discs} and leaves the opponent {moves}': 'snur {discs} og gir motstanderen {moves}',

  'takes {hats}': 'tar {hats}',
  'brings {hats} home, out of the game': 'fører {hats} hjem og ut av spillet',
  'frees {hats}': 'befrir {hats}',
  'reaches a free zone': 'når et fristed',
  'completes the lap, which returns every lost hat':
    'fullfører ringløpet, som gir alle tapte hatter tilbake',
  'announces a lap; steps to go: {n}': 'melder ringløp; steg igjen: {n}',
  'continues the lap; steps to go: {n}': 'fortsetter ringløpet; steg igjen: {n}',
  'gives up the lap': 'gir opp ringløpet',
  'leaves no opposing hat free, and wins': 'tar motstandernes siste frie hatt, og vinner',
  'ends the game by the quiet limit': 'avslutter spillet ved stillstandsgrensen',
  'no pile can be taken before the next turn': 'ingen stabel kan tas før neste tur',
  '{field} can be taken before the next turn: {n}% ({threats})':
    '{field} kan tas før neste tur: {n} % ({threats})',

  '{a} and {b}': '{a} og {b}',
  '{a}, {b}': '{a}, {b}',
  '{colour} with a {faces}': '{colour} med {faces}',
  '{a} or {b}': '{a} eller {b}',
  '1 {colour} hat': '1 {colour} hatt',
  '{n} red hats': '{n} røde hatter',
  '{n} green hats': '{n} grønne hatter',
  '{n} blue hats': '{n} blå hatter',
  '{n} yellow hats': '{n} gule hatter',
  '1 disc': '1 brikke',
  '{n} discs': '{n} brikker',
  '1 move': '1 trekk',
  '{n} moves': '{n} trekk',
};
