// The table's texts in Norwegian (bokmål).

/** @type {Record<string, string>} */
export const norwegian = {
  // The page and its connection.
  Games: 'Partier',
  'Back to the games': 'Tilbake til partiene',
  'This cannot be shown': 'Dette kan ikke vises',
  'This game can no longer be shown': 'Dette partiet kan ikke lenger vises',
  'The connection is lost. Trying again…': 'Forbindelsen er brutt. Prøver igjen …',
  'the connection is lost': 'forbindelsen er brutt',
  Token: 'Tilgangskode',
  'That token is unknown': 'Den tilgangskoden er ukjent',
  'This server needs a token': 'Denne tjeneren krever en tilgangskode',
  'Go on': 'Fortsett',
  Cancel: 'Avbryt',
  Close: 'Lukk',

  // A new game.
  'A person': 'En person',
  'A friend, by a link': 'En venn, via lenke',
  'Plays on their own device. You get a link to send.':
    'Spiller på sin egen enhet. Du får en lenke å sende.',
  'level {level}': 'nivå {level}',
  'full strength': 'full styrke',
  'Plays as well as it can': 'Spiller så godt den kan',
  '{colour} is played by': '{colour} spilles av',
  Name: 'Navn',
  "{colour}'s name": 'Navn for {colour}',
  'Player {number}': 'Spiller {number}',
  You: 'Du',
  Rules: 'Regler',
  Rounds: 'Runder',
  'In a series the colours go round': 'I en serie går fargene på omgang',
  Clock: 'Klokke',
  'No clock': 'Ingen klokke',
  '5 minutes, and 3 seconds a move': '5 minutter, og 3 sekunder per trekk',
  '15 minutes, and 10 seconds a move': '15 minutter, og 10 sekunder per trekk',
  '30 seconds for each move': '30 sekunder til hvert trekk',
  '3 days for each move': '3 dager til hvert trekk',
  'Random opening': 'Tilfeldig åpning',
  'Eight random moves that leave the game even, as in XOT. Not in a series':
    'Åtte tilfeldige trekk som gir en jevn stilling, som i XOT. Ikke i en serie',
  'Our own die': 'Vår egen terning',
  'People type what they roll': 'Spillerne taster inn det de slår',
  'Start the game': 'Start partiet',
  '{file} is larger than 64 KiB': '{file} er større enn 64 KiB',

  // Variants.
  Variants: 'Varianter',
  any: 'hvem som helst',
  'Empty squares': 'Tomme felt',
  'Who scores those that are left at the end': 'Hvem som får dem som er igjen til slutt',
  Players: 'Spillere',
  'Two play red and blue; three play red, green and blue':
    'To spiller rød og blå; tre spiller rød, grønn og blå',
  Colours: 'Farger',
  'Those in play, if not the usual ones': 'De som er med, hvis det ikke er de vanlige',
  'First to move': 'Hvem begynner',
  'Otherwise the highest roll begins': 'Ellers begynner den som slår høyest',
  Hats: 'Hatter',
  'How many each player begins with': 'Hvor mange hver spiller begynner med',
  Teams: 'Lag',
  "Red and blue play against green and yellow. Partners do not take each other, and free each other's hats":
    'Rød og blå spiller mot grønn og gul. Makkere tar ikke hverandre, og befrir hverandres hatter',
  Sweep: 'Feiing',
  'A move takes every pile that it passes': 'Et trekk tar hver stabel det passerer',
  Lap: 'Ringløp',
  'A last pile may announce a lap of the circle. Completing it wins back all lost hats':
    'Den siste stabelen kan melde et løp rundt hele ringen. Fullføres det, kommer alle tapte hatter tilbake',
  'Quiet limit': 'Stillstandsgrense',
  'After this many moves without a capture, most free hats wins; 0 for never':
    'Etter så mange trekk uten fangst vinner den med flest frie hatter; 0 betyr aldri',
  'Late quiet limit': 'Sen stillstandsgrense',
  'Once these colours are all out, a quiet limit holds for the rest':
    'Når alle disse fargene er ute, gjelder en stillstandsgrense for resten',
  'Own board': 'Eget brett',
  'From a board file': 'Fra en brettfil',

  // How to play.
  Help: 'Hjelp',
  'How to play': 'Slik spiller du',
  'Variants in force': 'Varianter som gjelder',
  'None: the standard rules.': 'Ingen: vanlige regler.',
  'On the board': 'På brettet',
  'A hat. The number beside each player counts their free hats.':
    'En hatt. Tallet ved hver spiller viser hvor mange frie hatter de har.',
  'A tower. The top hat moves it, and those under it are prisoners.':
    'Et tårn. Den øverste hatten flytter det, og de under er fanger.',
  'A start field. Bring towers home to it, by the exact roll.':
    'Et startfelt. Før tårn hjem hit, med nøyaktig kast.',
  'A free zone. A pile with that colour on top cannot be taken there.':
    'Et fristed. En stabel med den fargen øverst kan ikke tas der.',
  'A pile that can move. Tap it, or drag it.':
    'En stabel som kan flytte. Trykk på den, eller dra den.',
  'Where the chosen pile can go.': 'Hit kan den valgte stabelen gå.',
  'The move takes hats.': 'Trekket tar hatter.',
  'The move brings a tower home.': 'Trekket fører et tårn hjem.',
  'The move can begin a lap, or runs on with it.':
    'Trekket kan begynne et ringløp, eller fortsetter det.',
  'The move gives up the lap.': 'Trekket gir opp ringløpet.',
  'The way of the last move.': 'Veien det siste trekket gikk.',
  'Where you can play.': 'Her kan du legge.',
  'The last move.': 'Det siste trekket.',

  // The board and the players.
  'The board': 'Brettet',
  G: 'Gr',
  Y: 'Gu',
  "{colour}'s free zone": 'fristed for {colour}',
  "{colour}'s start field": 'startfelt for {colour}',
  closed: 'stengt',
  'The best move': 'Det beste trekket',
  'The move played': 'Trekket som ble spilt',
  'Move from {field}': 'Flytt fra {field}',
  '{top} over {under}': '{top} over {under}',
  'Tower on {field}: {pile}': 'Tårn på {field}: {pile}',
  'Die: {face}': 'Terning: {face}',
  'with {partners}': 'med {partners}',
  'Quiet limit: {count} moves left without a capture':
    'Stillstandsgrense: {count} trekk igjen uten fangst',
  "{colour}'s {kind}: {count} of {goal} steps": '{kind} for {colour}: {count} av {goal} steg',
  'Roll-off won by': 'Åpningskastet ble vunnet av',
  '{count} days': '{count} dager',

  // A turn.
  '{name} to roll': '{name} skal kaste',
  '{name} to move': '{name} skal trekke',
  Roll: 'Kast',
  Pass: 'Pass',
  'Key: {key}': 'Tast: {key}',
  'What did the die show?': 'Hva viste terningen?',
  'The die says how far you move.': 'Terningen sier hvor langt du flytter.',
  'There is no move.': 'Det finnes ingen trekk.',
  'Move, or pass.': 'Trekk, eller meld pass.',
  'Choose a marked square.': 'Velg et merket felt.',
  'Choose a ring for the pile to go to.': 'Velg ringen som stabelen skal til.',
  'Choose a pile, and then a ring.': 'Velg en stabel, og så en ring.',
  'You may announce a lap (↻).': 'Du kan melde ringløp (↻).',
  'All moves': 'Alle trekk',
  'You are watching.': 'Du ser på.',
  'You play as {name}.': 'Du spiller som {name}.',
  'Waiting for {name}.': 'Venter på {name}.',
  Undo: 'Angre',
  Resign: 'Gi opp',
  Share: 'Del',
  Review: 'Analyser',
  'The game had moved on, so that was not done': 'Partiet hadde gått videre, så det ble ikke gjort',
  'A move was taken back.': 'Et trekk ble tatt tilbake.',

  // Moves and their values.
  'From {from} to {to}': 'Fra {from} til {to}',
  'Hat from {from} to {to}': 'Hatt fra {from} til {to}',
  'Tower from {from} to {to}': 'Tårn fra {from} til {to}',
  'Tower ({pile}) from {from} to {to}': 'Tårn ({pile}) fra {from} til {to}',
  'goes home': 'går hjem',
  'announces a lap': 'melder ringløp',
  'continues the lap': 'fortsetter ringløpet',
  'completes the lap': 'fullfører ringløpet',
  'gives up the lap': 'gir opp ringløpet',
  'captures on {fields}': 'fanger på {fields}',
  'turns {count}': 'snur {count}',
  passes: 'melder pass',
  'rolls {face}': 'slår {face}',
  resigns: 'gir opp',
  'runs out of time': 'går tom for tid',
  'Show move values': 'Vis trekkverdier',
  'Move values': 'Trekkverdier',
  exact: 'eksakt',
  'depth {depth}': 'dybde {depth}',
  'Each value is how far ahead (+) or behind (−) the mover can expect to end. The best is framed. A value with no decimals is proven.':
    'Hver verdi er hvor langt foran (+) eller bak (−) den som trekker, kan vente å ende. Den beste er rammet inn. En verdi uten desimaler er bevist.',
  "Each value is the team's chance to win after that move. ★ is Brett's choice, which also weighs how soon it wins.":
    'Hver verdi er lagets vinnersjanse etter trekket. ★ er Bretts valg, som også tar hensyn til hvor raskt det vinner.',
  "Each value is the mover's chance to win after that move. ★ is Brett's choice, which also weighs how soon it wins.":
    'Hver verdi er spillerens vinnersjanse etter trekket. ★ er Bretts valg, som også tar hensyn til hvor raskt det vinner.',

  // Questions.
  'Which move?': 'Hvilket trekk?',
  'Announce a lap?': 'Melde ringløp?',
  'Give up your lap?': 'Gi opp ringløpet?',
  'Keep the lap': 'Behold ringløpet',
  'You lose the {count} of {goal} steps that you have run, and get no hats back.':
    'Du mister de {count} av {goal} stegene du har løpt, og får ingen hatter tilbake.',
  'You lose the steps that you have run, and get no hats back.':
    'Du mister stegene du har løpt, og får ingen hatter tilbake.',
  'You have a pile on {field}': 'Du har en stabel på {field}',
  'Choose the pile on {field}': 'Velg stabelen på {field}',
  'Resign as {colour}?': 'Gi opp som {colour}?',
  'Who resigns?': 'Hvem gir opp?',
  '{name} ({colour}) resigns': '{name} ({colour}) gir opp',
  'Play on': 'Spill videre',
  'Whoever resigns is out of the game.': 'Den som gir opp, er ute av partiet.',
  'The others play on.': 'De andre spiller videre.',
  'The game is then lost.': 'Da er partiet tapt.',
  'The round is then lost.': 'Da er runden tapt.',
  'The game is then lost {score}.': 'Da er partiet tapt {score}.',
  'The round is then lost {score}, whatever stands on the board, and counts so in the series.':
    'Da er runden tapt {score}, uansett hva som står på brettet, og teller slik i serien.',
  'everybody at this screen has left the game': 'alle ved denne skjermen har forlatt partiet',

  // What has happened.
  'What has happened': 'Det som har skjedd',
  '{name} rolled {face}.': '{name} slo {face}.',
  '{name} rolled {face} and moved {pile} from {from} to {to}.':
    '{name} slo {face} og flyttet {pile} fra {from} til {to}.',
  '{name} rolled {face} and moved {pile} home from {from}.':
    '{name} slo {face} og flyttet {pile} hjem fra {from}.',
  'a hat': 'en hatt',
  'a tower': 'et tårn',
  'a pile': 'en stabel',
  'Took {hats}.': 'Tok {hats}.',
  'Captured on {fields}.': 'Fanget på {fields}.',
  'Brought {hats} home, out of the game.': 'Førte {hats} hjem og ut av spillet.',
  'Freed {hats}.': 'Befridde {hats}.',
  'No free hat is left for {colours}.': 'Ingen fri hatt er igjen for {colours}.',
  'Announced a lap.': 'Meldte ringløp.',
  'Ran on with the lap.': 'Fortsatte ringløpet.',
  'Completed the lap.': 'Fullførte ringløpet.',
  'Gave up the lap.': 'Ga opp ringløpet.',
  '{name} played {move}.': '{name} spilte {move}.',
  '{name} played {move} and turned {count}.': '{name} spilte {move} og snudde {count}.',
  '{name} passed.': '{name} meldte pass.',
  '{name} had no move, and passed.': '{name} hadde ingen trekk, og meldte pass.',
  '{name} resigned.': '{name} ga opp.',
  '{name} ran out of time.': '{name} gikk tom for tid.',
  "Pace of others' moves": 'Tempo for andres trekk',
  Slow: 'Sakte',
  Normal: 'Vanlig',
  Fast: 'Raskt',
  'At once': 'Straks',

  // The end.
  'Winner: {name}': 'Vinner: {name}',
  'Winning team: {names}': 'Vinnerlag: {names}',
  'Shared by {names}': 'Delt mellom {names}',
  'by resignation': 'etter oppgivelse',
  'on time': 'på tid',
  'by the quiet limit': 'ved stillstandsgrensen',
  'A game that ends so is scored {score}.': 'Et parti som ender slik, teller {score}.',
  'Neither can move at {discs}. The {count} empty squares are split.':
    'Ingen kan trekke på {discs}. De {count} tomme feltene deles.',
  'Neither can move at {discs}. The empty square goes to the winner.':
    'Ingen kan trekke på {discs}. Det tomme feltet går til vinneren.',
  'Neither can move at {discs}. The {count} empty squares go to the winner.':
    'Ingen kan trekke på {discs}. De {count} tomme feltene går til vinneren.',
  'Play again': 'Spill igjen',
  'Next round': 'Neste runde',
  'The next round will appear here.': 'Neste runde kommer her.',
  'Round {number} has begun.': 'Runde {number} har begynt.',
  'Series: round {number} of {count}': 'Serie: runde {number} av {count}',
  'The series goes to {names}': 'Serien går til {names}',

  // Links.
  'Links to this game': 'Lenker til dette partiet',
  'To watch': 'For å se på',
  'To play as {name}': 'For å spille som {name}',
  Invite: 'Inviter',
  'Make a link': 'Lag en lenke',
  Withdraw: 'Trekk tilbake',
  Copy: 'Kopier',
  Copied: 'Kopiert',
  'This server asks for no token. Anyone who can reach it can open its first page, and move in any game, whichever link they were given.':
    'Denne tjeneren krever ingen tilgangskode. Alle som når den, kan åpne forsiden og trekke i alle partier, uansett hvilken lenke de har fått.',
  'A link to a seat needs no token. A watcher needs a token of their own for this server.':
    'En lenke til en plass krever ingen tilgangskode. En tilskuer må ha sin egen kode til denne tjeneren.',
  'This address works only on this computer.': 'Denne adressen virker bare på denne maskinen.',
  'The links follow the series through all its rounds.':
    'Lenkene følger serien gjennom alle rundene.',
};
