"""Common words that are a slip away from a stock verb or a likely name, or that begin a stock verb."""

_WORDS = """
about above act active activity after age ail air alas all also am an and any apt are arise arm art as ash asleep at
await awake away back backyard bad bag ball band bang bank bar bard barn base bath bay be bead beak beam bean bear bed
bee been before bell belt bench bet bird bit boar boat body bold bone book boot bout bow bowl box boy bread brick bug
bun but by cage cake camp can cap cape car card cart case cat cave cell chain chair chart chest chin chip clan clay
cliff cloak clock closer cloth cloud club coal coast coat coin college come command connect cook cop cord core cork corn
correct cot could cow crab crag credit crop crow crown cup curt dart dawn day dead deck deed den desk dew dice did die
din dirt disarm disband disc discount dish diver do dock does dog doll dome done door dose dot dove down drab drain
dread drip drive droop drum drunk duck duet dug dust dusty each ear easy edge edit eel egg eight end example exist eye
face fake fan far farm fast faster fatten fed fee feet fell fence fern few field fig file fin fine fir fire fish fist
five flag flame floor flour fog fond food foot for fork fort fox fright frog from fuel full fun fund fur gain game gang
gap gas gate gear gem girl glass glow goat gold good grass grate grief ground gum gun hack had hag hair hall ham hand
harp has hat have hay he head heard heart heat heck hell hen her herb here hi hill him hip his hive hoard hole hood hook
hoop horn horse hose hot house how hub huh hunt hut ice if ill in infect inject ink inn insect inspector install instant
into invent inventor invert iron is it its jam jar jug just key king kite knot know lace lad lake lamb lamp land lane
lap lawn lazy lead leaf lean ledge leer leg let lid life like limb line lion lip list lit liver loaf lock loft log long
loom loop lose love low luck lull lunch made mail maker male man many map mash mask mast mat may me meal meat men mess
might milk mill mine miss mist moat mole moo moon mop more moss most moth mouse mouth much mud mug must my nail name
near neck need nest net new next no nook nor nose not note now nut oak oar oat of off oil old olive one only opera
operator or other ouch our out oven over owl own pace pad page pail paint pan pane paper park part past path paw pay
peak pear peddle peg pen pest pie pier pig pile pill pin pinch pine pipe pit plan plank plant plate play plush poet pole
pond pool port post pot pout puddle pulp pump pun quest rack raft rag rail rain rake ramp rasp rat reap rear red reed
reel reflect reject rely remote repeat repent resent reset resort restock retire retort rib rice rid rider rig rind ring
rink rip rise road robe rock rod rode roof room root rope rose rot rude rug ruin rum ruse rust sack safe sag sage sail
sake sale salt same sand sash sat saw scald sea seal sear seat see seed seep sell shaker shale shall shallow shame she
shed sheet shelf shell ship shirt shoe shop shot should shred side sift sign silk sill sin sink sir skin skip sky slab
slash slid slider slip slot sluice smoke snake snip snout snow so soap sock sofa soil some son song soon sore soul soup
sow spade spice splice spoil spot spun stair stake stall star state statue steam steel steep stem stick still stitch
stoke stone stool stove strand straw stride stripe strive stud such suit sun sung sway swear swing swipe sword table
tail tale tall tame tank tape tar tea tent test than that the their them then there these they thin thing this those
thug tide tier tight tile till tin tip tire to toad toe too tool top torch tow tower town toy track trail train trap
tray tread tree trip try tub tube turf twig two unblock under up urn us used user van vase vent verb verse very vest vet
vine wage wail wall wallow wand want war was water waver wax way we weave web weed weep well were wet what wheel when
where which while whimper whip whisker white whittle who why will wind wine wing wire wit witch with wood wool word worm
would wrestle yard year yell yes yet you zip
"""
ORDINARY = frozenset(_WORDS.split())
