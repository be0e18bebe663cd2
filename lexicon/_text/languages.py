"""The named alphabets: tiles in order, and the letters that each language folds away."""

LATIN = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"

# A word game drops the accents that have no tile. Each language takes from this table every
# letter that is not a tile of its own.
ACCENTS = {
    "A": "ÀÁÂÃÄÅ",
    "C": "Ç",
    "E": "ÈÉÊË",
    "I": "ÌÍÎÏ",
    "N": "Ñ",
    "O": "ÒÓÔÕÖØ",
    "U": "ÙÚÛÜ",
    "Y": "ÝŸ",
    "AE": "Æ",
    "OE": "Œ",
    "SS": "ẞ",
    "IJ": "Ĳ",
}

LANGUAGES: dict[str, tuple[str, dict[str, str]]] = {
    "english": (LATIN, ACCENTS),
    "french": (LATIN, ACCENTS),
    "dutch": (LATIN, ACCENTS),
    "german": ("A Ä B C D E F G H I J K L M N O Ö P Q R S T U Ü V W X Y Z", ACCENTS),
    "spanish": ("A B C CH D E F G H I J L LL M N Ñ O P Q R RR S T U V X Y Z", ACCENTS),
    "catalan": (
        "A B C Ç D E F G H I J L L·L M N NY O P QU R S T U V X Z",
        ACCENTS | {"L·": "Ŀ", "·": "•∙‧"},
    ),
    "polish": ("A Ą B C Ć D E Ę F G H I J K L Ł M N Ń O Ó P R S Ś T U W Y Z Ź Ż", {}),
    "norwegian": ("A B C D E F G H I J K L M N O P Q R S T U V W X Y Ü Z Æ Ä Ø Ö Å", ACCENTS),
    "swedish": (LATIN + " Å Ä Ö", ACCENTS | {"Ä": "Æ", "Ö": "Ø"}),
    "greek": (
        "Α Β Γ Δ Ε Ζ Η Θ Ι Κ Λ Μ Ν Ξ Ο Π Ρ Σ Τ Υ Φ Χ Ψ Ω",
        {"Α": "Ά", "Ε": "Έ", "Η": "Ή", "Ι": "ΊΪ", "Ο": "Ό", "Υ": "ΎΫ", "Ω": "Ώ", "": "\u0301"},
    ),
}

# How wolges numbers Swedish tiles in KWG and KLV2 files. It has Ü and Æ, which no bag holds. For
# the other languages that they have, wolges, Macondo and MAGPIE keep to the orders above.
WOLGES_SWEDISH = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Ü Z Å Ä Æ Ö"
