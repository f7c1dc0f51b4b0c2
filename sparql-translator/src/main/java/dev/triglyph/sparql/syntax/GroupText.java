package dev.triglyph.sparql.syntax;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.atlas.io.IndentedLineBuffer;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Prologue;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.E_Bound;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprTransform;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.graph.NodeTransform;
import org.apache.jena.sparql.serializer.FormatterElement;
import org.apache.jena.sparql.serializer.SerializationContext;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.syntaxtransform.ElementTransform;
import org.apache.jena.sparql.syntax.syntaxtransform.ElementTransformSubst;
import org.apache.jena.sparql.syntax.syntaxtransform.ExprTransformNodeElement;
import org.apache.jena.sparql.syntax.syntaxtransform.NodeTransformSubst;
import org.apache.jena.sparql.syntax.syntaxtransform.QueryTransformOps;
import org.apache.jena.sparql.util.NodeToLabelMapBNode;

/** Writes a group graph pattern as SPARQL that needs no prologue. */
public final class GroupText {
  private GroupText() {}

  /** The group with terms in the place of the variables that have these names. */
  public static String substitute(String group, Map<String, Term> terms) {
    Map<Var, Node> nodes = new HashMap<>();
    terms.forEach((name, term) -> nodes.put(Var.alloc(name), JenaTerms.toNode(term)));
    NodeTransform replacement = new NodeTransformSubst(nodes);
    ElementTransform patterns = new ElementTransformSubst(replacement);
    ExprTransform expressions =
        new ExprTransformNodeElement(replacement, patterns) {
          // BOUND takes nothing but a variable.
          @Override
          public Expr transform(ExprFunction1 function, Expr argument) {
            return function instanceof E_Bound && argument.isConstant()
                ? NodeValue.TRUE
                : super.transform(function, argument);
          }
        };
    return Parser.query(
        "ASK " + group,
        null,
        query -> of(QueryTransformOps.transform(query, patterns, expressions).getQueryPattern()));
  }

  public static String of(Element pattern) {
    ElementGroup group = new ElementGroup();
    group.addElement(pattern);
    var context = new SerializationContext(new Prologue(), new NodeToLabelMapBNode("b", false));
    context.setUsePlainLiterals(false);
    IndentedLineBuffer text = new IndentedLineBuffer();
    FormatterElement.format(text, context, pattern instanceof ElementGroup ? pattern : group);
    return text.asString();
  }
}
