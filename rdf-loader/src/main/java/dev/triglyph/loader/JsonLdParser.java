package dev.triglyph.loader;

import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.uri.UriValidationPolicy;
import java.io.Reader;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.lang.LangJSONLD11;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;

/** Runs Jena's JSON-LD reader so that it fetches nothing and drops no statement for an odd IRI. */
final class JsonLdParser {
  private JsonLdParser() {}

  static void parse(Reader text, @Nullable String base, ParserProfile profile, StreamRDF output) {
    JsonLdOptions options =
        new JsonLdOptions(
            (address, _) -> {
              throw new SyntaxError(
                  "the context <" + address + "> is never fetched; copy it into the document");
            });
    options.setUriValidation(UriValidationPolicy.None);
    Context context = new Context().set(LangJSONLD11.JSONLD_OPTIONS, options);
    new LangJSONLD11(Lang.JSONLD, profile, profile.getErrorHandler())
        .read(text, base, null, output, context);
  }
}
