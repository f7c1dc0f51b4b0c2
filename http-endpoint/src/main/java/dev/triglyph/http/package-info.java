/**
 * The SPARQL Protocol and the Graph Store Protocol on Undertow. A request passes the {@code Guard}
 * and the {@code Router} on an I/O thread, is admitted by the {@code Workload}, and is answered by
 * a {@code Route} on a worker, which sees it as a {@code Call}.
 */
@NullMarked
package dev.triglyph.http;

import org.jspecify.annotations.NullMarked;
