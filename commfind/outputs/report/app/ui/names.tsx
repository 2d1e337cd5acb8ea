// Groups, people, articles and organisations as links.

import type { Article } from "../data/catalogue.ts";
import { areaOf, type Group } from "../data/run.ts";
import type { Named, Role, Work } from "../data/types.ts";
import { articleHref, groupHref, organisationHref, personHref, webLinks } from "../navigation/links.ts";
import { areaColour } from "../pictures/palette.ts";
import { nameOf, number, shortened, titleOf } from "../wording.ts";
import { Joined, Swatch } from "./parts.tsx";

export function GroupLink({ group }: { group: Group }) {
  const area = areaOf(group);
  return (
    <a href={groupHref(group)}>
      {area != null && <Swatch colour={areaColour(area)} />}
      {shortened(group.label, 160)}
    </a>
  );
}

export const PersonLink = ({ person }: { person: Named }) => <a href={personHref(person)}>{nameOf(person)}</a>;
export const OrganisationLink = ({ one }: { one: { role: Role; name: string } }) => (
  <a href={organisationHref(one)}>{one.name}</a>
);

/** The `most` first of the people, in order, and how many follow. */
export function People({ people, most = people.length }: { people: Named[]; most?: number }) {
  const links = people.slice(0, most).map((person) => <PersonLink key={person.author_id} person={person} />);
  return (
    <>
      <Joined items={links} />
      {people.length > most && ` and ${number(people.length - most)} more`}
    </>
  );
}

export function WebLinks({ work, whole = false }: { work: Work; whole?: boolean }) {
  const links = webLinks(work).map(({ site, id, url }) => (
    <a key={url} class="outside" href={url} target="_blank" rel="noreferrer">
      {whole ? `${site}: ${id}` : site}
    </a>
  ));
  return <Joined items={links} />;
}

export function ArticleEntry({ article }: { article: Article }) {
  const people = article.authors.length > 0 && <People people={article.byline} most={4} />;
  return (
    <>
      <a href={articleHref(article)}>{titleOf(article)}</a>
      <small>
        <Joined items={[people, webLinks(article).length > 0 && <WebLinks key="web" work={article} />]} />
      </small>
    </>
  );
}
