package dev.triglyph.tables.term;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class LanguageTagsTests {
  @Test
  void anyCaseGivesTheSpellingThatJenaGives() {
    for (String tag :
        List.of(
            "en",
            "en-GB",
            "zh-Hant-TW",
            "zh-cmn-Hans-CN",
            "es-419",
            "de-CH-1abc",
            "sl-rozaj-biske",
            "en-a-bb-x-abcd",
            "x-ab-abcd",
            "i-klingon",
            "en-GB-oed",
            "sgn-BE-FR",
            "xxx-XA-bbxx",
            "a-BB-Cccc",
            "aba-Ba1b")) {
      assertEquals(tag, LanguageTags.normalise(tag.toUpperCase(Locale.ROOT)));
      assertEquals(tag, LanguageTags.normalise(tag.toLowerCase(Locale.ROOT)));
    }
  }

  @Test
  void aHugeTagDoesNotOverflowTheStack() {
    for (String tag : List.of("en" + "-abcde".repeat(50_000), "en" + "-a-bb".repeat(50_000))) {
      assertEquals(tag, LanguageTags.normalise(tag.toUpperCase(Locale.ROOT)));
    }
  }
}
