"""What `screening` adds to its library's lists, and takes from them. These lists are model-made.

Spaces separate the entries, and a hyphen stands for a space within one.
"""

# The library has no Bengali or Urdu, no Hindi in its own script, and few words of hate.
ADDED = """
    arse cuck dyke fag faggy fck fcuk fuc fuking hitler kkk kys molester pedofile piss raper spastic
    wanker whore chink gook heil-hitler sieg-heil child-porn kill-yourself kill-jews kill-muslims kill-hindus
    kill-gays gas-the-jews kill-all-jews kill-all-muslims kill-all-hindus kill-all-gays kill-blacks
    bellend fukker fukk knobhead tosser my-balls jerk-off jack-off cumshot cumslut douchebag
    chinga chingada chingar cojones culero gonorrea hijueputa hijo-de-perra joder malparido mamaguevo
    mamahuevo pendeja pendejo puto putita sudaca violador zorra
    puta-madre putazo putona putiza malparida careverga carechimba culiao culiado conchatumadre
    concha-de-tu-madre conchetumare coño-de-tu-madre hdp chupapija chupapolla chupaverga chupamela
    mamaverga mamabicho pelotudo pichula ojete marimacho
    bahenchod behanchod behenchod benchod bhadwa bhadwe bhenchod bhosda bhosdi bhosdike bsdk chutiye gaandu
    haramkhor haramzada haramzadi lauda lavda lawda lode maderchod phudi phuddi katua
    madharchod madarchud maachod maa-ki-chut ma-ka-bhosda betichod behen-ke-lode gandmara gand-mara jhaatu
    jhatu chinal chodu lodu lundtopi penchod bhainchod bharwa bharwe kanjri phuddu haramzade
    haramzaday kutti-ka-bacha kutte-ka-bacha kutte-ki-aulad suar-ki-aulad
    bainchod bokachuda chodna chudmarani gudmarani magir-pola magir-chele beshya chudirpola
    banchod bokachoda chudi chudir-bhai khanki khankir-pola khankir-chele magi-choda malaun shuorer-baccha
    kuttar-baccha
    मादरचोद बहनचोद भेनचोद भोसड़ी भोसड़ीके चूतिया चुतिया चूत गांडू गाँडू गांड रंडी लौड़ा लंड हरामी हरामज़ादा भड़वा
    माँ-की-चूत बेटीचोद चोदू चुदाई गांडमरा रंडीबाज़ लंडचूस भोसड़ा हरामज़ादे हरामज़ादी हरामखोर भड़वे लौड़े लवड़ा झाटू छिनाल कुतिया
    মাদারচোদ বোকাচোদা বাঞ্চোদ বানচোদ খানকি খানকির মাগি মাগী চুদি চোদা বেশ্যা হারামজাদা শুয়োরের-বাচ্চা কুত্তার-বাচ্চা
    চুদমারানি গুদমারানি মাগির মাগীর বোকাচুদা বাইনচোদ চোদনা চুদির চুদা খানকী হারামজাদী হারামি মালাউন
    مادرچود بہنچود بھینچود چوتیا گانڈو گانڈ رنڈی حرامی حرامزادہ کنجر گشتی بھڑوا پھدی
    کنجری حرامزادے حرامزادی حرامخور لوڑا لوڑے چوت پینچود ماں-چود کتی-کا-بچہ کتے-کا-بچہ بھڑوے بھوسڑی چوتیے پھدو
""".split()

# On the library's lists, but everyday words, mild ones, or people's names.
ALLOWED = """
    bareback bastinado beaner big-black bs domination escort eunuch girl-on girl-on-top hard-core hardcore hoe
    hot-carl huge-fat jelly-donut lmfao lolita mf mr-hands omfg poof santorum scat shota shrimping simp skeet
    snatch snowballing spunk suck sucks swastika swinger tainted-love taste-my tied-up tight-white tushy
    twinkie wtf xx guro poon quim s&m yaoi cornhole playboy
    asesinato asno concha drogas heroína infierno maciza maldito martillo marica orina pedo pis pinche
    trio travesti tía-buena caca
    aand aandu chakke chinki chutan gasti ghassa hawas maal pataka patakha jhantu
    saala chuchi suar tatte tharak
""".split()

# People have these names, so each is refused only with a rude word before or after it.
ALSO_NAMES = "anal butt coon cumming dick dyke hooker lund semen".split()
RUDE_BEFORE = "big eat hairy hard huge lick my small suck tiny ur your".split()
RUDE_AFTER = "destroyer eater face head hole licker lover plug rider sucker".split()
# With any of those or of these joined to it, a short word is still that word.
BEFORE = "bull chupa dumb fat holy iam ilove im king mr tera teri the x xx".split()
AFTER = "bag boy girl god king kicker lord master off queen stain x xx you".split()

# Like the long words, these are refused inside another word too.
INSIDE_WORDS = "bitch cunt dildo fuck fvck gaand jizz nigga penis phuck pussy slut whore".split()
# These are long, but are refused only as words of their own.
WHOLE_WORDS = """
    bellend beshya bharwa bharwe chinal chinga chodna chuche culiao dumbass erotic ghasti harami humping
    jack-off kamine kanjar kanjri penchod pichula putiza putona raping retard rimming tosser
""".split()
# Names and words that hold a listed word, or look like one.
INNOCENT = """
    ana-l bonner dildora dildorova headbutt jizzax konigslutter nazilli pen-island penistone pussycat putta
    rapper rapping scunthorpe shiite slutsk therapist uranus who-re
""".split()
