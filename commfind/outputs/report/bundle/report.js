/*!
commfind, GPL-3.0-or-later. It includes these libraries.

---
d3-array 3.2.5

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-color 3.1.1

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-dispatch 3.0.2

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-drag 3.0.1

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-dsv 3.0.2

Copyright 2013-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-ease 3.0.2

Copyright 2010-2026 Mike Bostock
Copyright 2001 Robert Penner
All rights reserved.

Redistribution and use in source and binary forms, with or without modification,
are permitted provided that the following conditions are met:

* Redistributions of source code must retain the above copyright notice, this
  list of conditions and the following disclaimer.

* Redistributions in binary form must reproduce the above copyright notice,
  this list of conditions and the following disclaimer in the documentation
  and/or other materials provided with the distribution.

* Neither the name of the author nor the names of contributors may be used to
  endorse or promote products derived from this software without specific prior
  written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND
ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED
WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT OWNER OR CONTRIBUTORS BE LIABLE FOR
ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES
(INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR SERVICES;
LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON
ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT
(INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE OF THIS
SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.

---
d3-force 3.0.1

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-interpolate 3.0.2

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-quadtree 3.0.2

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-selection 3.0.1

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-timer 3.0.2

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-transition 3.0.2

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
d3-zoom 3.0.1

Copyright 2010-2026 Mike Bostock

Permission to use, copy, modify, and/or distribute this software for any purpose
with or without fee is hereby granted, provided that the above copyright notice
and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS
OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF
THIS SOFTWARE.

---
minisearch 7.3.0

Copyright 2022 Luca Ongaro

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.

---
preact 11.3.0

The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
var K,Ji,Oc,fe,bo,ir,Zi,er,ts,xo,vo,Ic,wn=Symbol.for("pv"),sr={},ar=[],Rc=/^m(i|n|o|s|text|space)$/,es=Array.isArray,ns=ar.slice,Me=Object.assign;function Ce(t){t&&t.parentNode&&t.remove()}function nr(t,e,n,r,o){var i={type:t,props:e,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:wn,__v:o||++Ji,__i:-1,__u:0};return!o&&K.vnode&&K.vnode(i),i}function A(t){return t.children}function rr(t,e){this.props=t,this.context=e,this.__g=0}function ke(t,e){if(e!=null){for(var n;e<t.__k.length;e++)if((n=t.__k[e])&&n.__e)return n.__e;if(typeof t.type!=
"function"||t.props.__P)return null}return t.__&&ke(t.__,t.__i+1)}function Xi(t){(8&t.__g||(t.__g|=8,fe.push(t),ir++))&&bo==K.debounceRendering||((bo=K.debounceRendering)||queueMicrotask)(rs)}function rs(){
try{for(var t,e,n,r,o,i,s,a=1;fe.length;)if(K.__k&&K.__k(),fe.length>a&&fe.sort(Zi),t=fe.shift(),a=fe.length,t&&8&t.__g&&(o=t.__P)&&(r=(e=t.__v).__e,i=[],s=[],(n=Me({constructor:wn},e)).__v=e.__v+1,K.
vnode&&K.vnode(n),Co(o,n,e,t.__n,o.namespaceURI,32&e.__u?[r]:null,i,r||ke(e),32&e.__u,s),n.__v=e.__v,n.__.__k[n.__i]=n,as(i,n,s),e.__=e.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,
n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(ir=fe.length)&&(bo||queueMicrotask)(rs)}}function os(t,e,n,r,o,i,s,a,u,c,l){var d,m,h,y,_,g,p,b=r.__k||ar;for(es(e)||(e=[e]),u=Lc(n,e,b,u,g=e.
length),d=0;d<g;d++)(h=n.__k[d])!=null&&(m=~h.__i&&b[h.__i]||sr,h.__i=d,p=Co(t,h,m,o,i,s,a,u,c,l),y=h.__e,(m.ref!=h.ref||8&m.__u)&&(m.ref&&Mo(m.ref,null,h,m),h.ref&&l.push(h.ref,h.__c||y,h)),_=_||y,!(4&
h.__u)||h.__v&&u&&u==m.__e&&typeof h.type=="function"?typeof h.type=="function"&&p!==void 0?u=p:y&&(u=y.nextSibling):u=is(h,u,t,!m.__v),m.__&&(m.__=m.__e=null),h.__u&=-21);return n.__e=_,u}function Lc(t,e,n,r,o){
var i,s,a,u,c,l,d,m,h,y=n.length,_=y,g=0,p=0,b=t.__k=Array(o);for(i=0;i<o;i++)(s=e[i])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=b[i]=nr(null,s):es(
s)?s=b[i]=nr(A,{children:s}):s.constructor===wn&&s.__b?s=b[i]=nr(s.type,s.props,s.key,s.ref,s.__v):b[i]=s,u=i+g,s.__=t,s.__b=t.__b+1,a=null,~(c=s.__i=$c(s,n,u,_))&&(_--,(a=n[c])&&(a.__u|=2)),a&&a.__v?
(s.__u|=16,c==u-1?g--:c==u+1?g++:c!=u&&(c>u?g--:g++,p=1)):(~c||(o>y?g--:o<y&&g++),typeof s.type!="function"&&(s.__u|=4))):b[i]=null;if(p){for(l=[],d=[],i=0;i<o;i++)if((s=b[i])&&16&s.__u){for(g=0,m=l.length;g<
m;)l[h=g+m>>1]<s.__i?g=h+1:m=h;l[g]=s.__i,d[i]=g+1}for(g=l.length;i--;)d[i]&&(d[i]==g?g--:b[i].__u|=4)}if(_)for(i=0;i<y;i++)!(a=n[i])||2&a.__u||(a.__e==r&&(r=ke(a)),ko(a,a));return r}function is(t,e,n,r){
var o,i,s,a,u;if(typeof t.type=="function"){if(t.props.__P)return e;if(o=t.__k)for(i=0;i<o.length;i++)(s=o[i])&&(s.__=t,e=is(s,e,n,!1));return e}for(e&&!e.parentNode&&(e=ke(t))&&!e.parentNode&&(e=null),
a=t.__e,u=e;u&&u.nodeType==8;)u=u.nextSibling;for(a!=u&&(!r&&n.moveBefore&&a.parentNode?n.moveBefore(a,e):n.insertBefore(a,e||null)),e=a;(e=e&&e.nextSibling)&&e.nodeType==8&&!e.data.startsWith("$s");)
;return e}function $c(t,e,n,r){var o,i=t.key,s=t.type,a=e[n],u=a&&!(2&a.__u);if(a===null&&i==null||u&&i==a.key&&s==a.type)return n;if(r>(u?1:0)){for(o=n-1;o>=0;o--)if((a=e[o])&&!(2&a.__u)&&i==a.key&&s==a.type)return o;
for(o=n+1;o<e.length;o++)if((a=e[o])&&!(2&a.__u)&&i==a.key&&s==a.type)return o}return-1}function Qi(t,e,n){n==null&&(n=""),e[0]=="-"?t.setProperty(e,n):t[e]=n}function tr(t,e,n,r,o){var i,s;if(e=="sty\
le")if(typeof n=="string")t.style.cssText=n;else{if(typeof r=="string"&&(t.style.cssText=r=""),r)for(e in r)n&&e in n||Qi(t.style,e);if(n)for(e in n)r&&n[e]===r[e]||Qi(t.style,e,n[e])}else if(e[0]=="o"&&
e[1]=="n")typeof n!="function"&&(n=null),(t.__e||(t.__e={}))[e]=n,n&&typeof r=="function"||(s=vo[e]||(vo[e]=zc(e)),(t.__a||(t.__a={}))[e]=xo,i=e!=(e=e.replace(ts,"$1")),(e=e.slice(2))[0]<"a"&&(e=e.toLowerCase()),
n?t.addEventListener(e,s,i):t.removeEventListener(e,s,i));else{if(o=="http://www.w3.org/2000/svg")e=e.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(e!="width"&&e!="height"&&e!="href"&&e!="l\
ist"&&e!="form"&&e!="tabIndex"&&e!="download"&&e!="rowSpan"&&e!="colSpan"&&e!="role"&&e!="popover"&&e in t)try{return void(t[e]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&e[4]!="-"?
t.removeAttribute(e):t.setAttribute(e,e=="popover"&&n==1?"":n)}}function zc(t){return function(e){var n=this.__e;if(n){if(n=n[t],e[er]==null)e[er]=xo++;else if(e[er]<this.__a[t])return;return n(K.event?
K.event(e):e)}}}function Co(t,e,n,r,o,i,s,a,u,c){var l,d,m,h,y,_,g,p,b,v,x,E,O,F,z,lt,V,ft,st=e.type;if(e.constructor!==wn)return null;128&n.__u&&(u=32&n.__u,l=n.__c.__z)&&(e.__u|=u,d=i=[],l.nodeType==
8?a=or(l,i):i.push(l),a=i[0]||a),(l=K.__b)&&l(e);t:if(typeof st=="function"){m=s.length;try{if(p=e.props,b=(l=st.prototype)&&l.render,v=(l=st.contextType)&&r[l.__c],x=l?v?v.props.value:l.__:r,(h=n.__c)?
(e.__c=h,2&h.__g&&(h.__g|=1)):(b?e.__c=h=new st(p,x):(e.__c=h=new rr(p,x),h.constructor=st,h.render=Dc),v&&v.sub(h),h.state||(h.state={}),h.__n=r,h.__g|=8,h.__h=[],h.__k=[]),b&&(h.__s||(h.__s=h.state),
st.getDerivedStateFromProps&&(h.__s==h.state&&(h.__s=Me({},h.__s)),Me(h.__s,st.getDerivedStateFromProps(p,h.__s)))),y=h.props,_=h.state,h.__v=e,n.__c){if(p!==y&&b&&!st.getDerivedStateFromProps&&h.componentWillReceiveProps&&
h.componentWillReceiveProps(p,x),e.__v==n.__v&&!(8&h.__g)||!(4&h.__g)&&h.shouldComponentUpdate&&h.shouldComponentUpdate(p,h.__s,x)===!1){e.__v!=n.__v&&(h.props=p,h.state=h.__s,h.__g&=-9),e.__e=n.__e,e.
__k=n.__k,e.__k.some(function(Q){Q&&(Q.__=e)}),ar.push.apply(h.__h,h.__k),h.__k=[],h.__h.length&&s.push(h),a=ke(n);break t}h.componentWillUpdate&&h.componentWillUpdate(p,h.__s,x),b&&h.componentDidUpdate&&
h.__h.push(function(){h.componentDidUpdate(y,_,g)})}else b&&!st.getDerivedStateFromProps&&h.componentWillMount&&h.componentWillMount(),b&&h.componentDidMount&&h.__h.push(h.componentDidMount);h.context=
x,h.props=p,h.__P=t,h.__g&=-5,E=K.__r,O=b?1:25;do h.__g&=-9,E&&E(e),l=h.render(h.props,h.state=h.__s,h.context);while(8&h.__g&&--O);b&&(ar.push.apply(h.__h,h.__k),h.__k=[]),h.state=h.__s,h.getChildContext&&
(r=Me({},r,h.getChildContext())),b&&n.__c&&h.getSnapshotBeforeUpdate&&(g=h.getSnapshotBeforeUpdate(y,_)),F=l&&l.type===A&&l.key==null?l.props.children:l,p.__P&&(l=a,o=(t=p.__P).namespaceURI,u=i=null,n.
props&&n.props.__P!=t&&(n.__k.some(function(Q){Q&&ko(Q,Q)}),n.__k=null),a=n.__k&&ke(n,0)),a=os(t,F,e,n,r,o,i,s,a,u,c),p.__P&&(e.__e=null,a=l),e.__u&=-161,d&&d.some(Ce),h.__h.length&&s.push(h),1&h.__g&&
(h.__g&=-4)}catch(Q){if(s.length=m,e.__v=null,u||i)if(Q&&Q.then){if(e.__u|=128|u,i){for(~(V=i.indexOf(a||void 0))||(V=i.length);(ft=i[V-1])&&ft.nodeType==8;)V--;for(;V<i.length;V++)if(ft=i[V])if(i[V]=
null,z){if(ft==lt)break}else{if(ft.nodeType!=8)break;ft.data.startsWith("$s")&&(lt=or(z=ft))}}if(!z){for(;a&&a.nodeType==8&&a.nextSibling;)a=a.nextSibling;z=a}(l=or(z=e.__c.__z||(e.__c.__z=z)))?(e.__e=
z,a=l):e.__e=a,a=a&&a.nextSibling}else i&&i.some(Ce);else e.__e=n.__e;e.__k||(e.__k=n.__k||[]),e.__k.some(function(w){w&&(w.__=e)}),Q&&Q.then||ss(e),(l=n.__c)&&l.__v!=e&&((e.__c=l).__v=e),K.__e(Q,e,n)}}else
a=e.__e=Fc(n.__e,e,n,r,o,i,s,u,c,t);return(l=K.diffed)&&l(e),a}function or(t,e){if(t&&t.nodeType==8&&t.data.startsWith("$s"))for(var n=1;t=t.nextSibling;){if(t.nodeType==8){if(t.data.startsWith("$s"))
n++;else if(t.data.startsWith("/$s")&&!--n)return t}e&&e.push(t)}}function ss(t){t&&(t.__c&&(t.__c.__g|=4),t.__k&&t.__k.some(ss))}function as(t,e,n){for(var r=0;r<n.length;)Mo(n[r++],n[r++],n[r++]);K.
__c&&K.__c(e,t),t.some(function(o){try{t=o.__h,o.__h=[],t.some(function(i){i.call(o)})}catch(i){K.__e(i,o.__v)}})}function Fc(t,e,n,r,o,i,s,a,u,c){var l,d,m,h,y,_,g,p,b=n.props||sr,v=e.props,x=e.type;
if(x=="svg"?o="http://www.w3.org/2000/svg":x=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),i){for(l=0;l<i.length;l++)if((y=i[l])&&(x?y.localName==x:y.nodeType==3)){
t=y,i[l]=null;break}}if(!t){if(p=c.ownerDocument||document,!x)return p.createTextNode(v);t=p.createElementNS(o,x,v.is?v:c),a&&(K.__m&&K.__m(e,i),a=!1),i=null}if(x){if(c=x=="template"&&t.content||t,i=x==
"textarea"&&v.defaultValue!=null?null:i&&ns.call(c.childNodes),!a&&i)for(b={},l=0;l<t.attributes.length;l++)b[(y=t.attributes[l]).name]=y.value;for(l in b)y=b[l],l=="dangerouslySetInnerHTML"?m=y:l=="c\
hildren"||l in v||l=="value"&&"defaultValue"in v||l=="checked"&&"defaultChecked"in v||tr(t,l,null,y,o);for(l in v)y=v[l],l=="children"?h=y:l=="dangerouslySetInnerHTML"?d=y:l=="value"?_=y:l=="checked"?
g=y:a&&typeof y!="function"||b[l]===y||tr(t,l,y,b[l],o);d?(a||m&&(d.__html==m.__html||d.__html==t.innerHTML)||(t.innerHTML=d.__html),e.__k=[]):(m&&(t.textContent=""),(x=="foreignObject"||o=="http://ww\
w.w3.org/1998/Math/MathML"&&Rc.test(x))&&(o="http://www.w3.org/1999/xhtml"),os(c,h,e,n,r,o,i,s,i?i[0]:n.__k&&ke(n,0),a,u),i&&i.some(Ce)),a&&x!="textarea"||(l="value",x=="progress"&&_==null?t.removeAttribute(
l):_==null||_===t[l]&&(x!="progress"||_)||tr(t,l,_,b[l],o),l="checked",g!=null&&g!=t[l]&&tr(t,l,g,b[l],o))}else b===v||a&&t.data==v||(t.data=v);return t}function Mo(t,e,n,r){try{typeof t=="function"?e?
e.__x=t(e)||1:r&&(r=r.__c||r.__e)&&(e=r.__x)&&(r.__x=null,typeof e=="function"?e():t(null)):t.current=e}catch(o){K.__e(o,n)}}function ko(t,e,n){var r,o,i,s;if(K.unmount&&K.unmount(t),!(r=t.ref)||r.current&&
r.current!=t.__e||Mo(r,null,e,t),r=t.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(a){K.__e(a,e)}r.__P=r.__n=null}if(r=t.__k)for(s=0;s<r.length;s++)r[s]&&ko(r[s],e,typeof t.type!="\
function"||n&&!t.props.__P);n||((r=t.__c)&&(r=r.__z)&&(o=or(r,i=[]))&&(r==t.__e&&i.some(Ce),Ce(o),Ce(r)),Ce(t.__e)),t.__e=t.__c=t.__=null}function Dc(t,e,n){return this.constructor(t,n)}function us(t,e){
var n,r,o,i;K.__&&K.__(t,e),e.nodeType==9&&(e=e.documentElement),r=(n=t&&32&t.__u)?null:e.__k,e.__k=nr(A,{children:[t]}),o=[],i=[],Co(e,e.__k,r||sr,sr,e.namespaceURI,r?null:e.firstChild?ns.call(e.childNodes):
null,o,r?r.__e:e.firstChild,n,i),as(o,e.__k,i),e.__k.props.children=null}K={__e:function(t,e,n,r){for(var o,i,s;e=e.__;)if((o=e.__c)&&(e=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((s=(i=o.constructor)&&i.getDerivedStateFromError)&&o.setState(i.getDerivedStateFromError(t)),o.componentDidCatch&&
(o.componentDidCatch(t,r||{}),s=1),s&&8&o.__g)return void(o.__g|=2)}catch(a){t=a}}throw ir=0,t}},Ji=0,Oc=function(t){return t!=null&&t.constructor===wn},rr.prototype.setState=function(t,e){var n=this.
__s;n&&n!=this.state||(n=this.__s=Me({},this.state)),typeof t=="function"&&(t=t(Me({},n),this.props)),t&&(Me(n,t),this.__v&&(e&&this.__k.push(e),Xi(this)))},rr.prototype.forceUpdate=function(t){this.__v&&
(this.__g|=4,t&&this.__h.push(t),Xi(this))},rr.prototype.render=A,fe=[],ir=0,Zi=function(t,e){return t.__v.__b-e.__v.__b},er=Symbol(),ts=/(PointerCapture)$|Capture$/i,xo=0,vo={},Ic=0;var No=new Map,cs=t=>document.getElementById(`data-${t}`),Jt=t=>cs(t)!==null;function J(t){if(!No.has(t)){let e=atob(cs(t)?.textContent??""),n=new Uint8Array(e.length);for(let o=0;o<n.length;o++)n[o]=
e.charCodeAt(o);let r=new Blob([n]).stream().pipeThrough(new DecompressionStream("gzip"));No.set(t,new Response(r).json())}return No.get(t)}function he(t){let e;return()=>(e??={result:t()},e.result)}function ls(t){
let e=Object.entries(t);return n=>{let r={};for(let[o,i]of e)r[o]=i[n];return r}}function Z(t={}){let e=ls(t),[n=[]]=Object.values(t);return n.map((r,o)=>e(o))}function kt(t,e,n){let[r,o,i]=[[],ls(t??
{}),t?.[e]??[]];for(let s=i.indexOf(n);s>=0;s=i.indexOf(n,s+1))r.push(o(s));return r}var je=["area","topic","community"],Tt=["institution","country","funder","journal"];var[Hc,ur]=await Promise.all([J("about"),J("groups")]),M=Hc,me=Z(M.years),fs=Z(ur.community?.links),at=Jt("portfolio")?await J("portfolio"):void 0,Gc=new Map(Z(at?.supported).map(t=>[t.person,t.portfolio_articles])),
cr=t=>Gc.get(t)??0;function So(t){let e=new Map(Z(at?.groups[t]).map(o=>[o.cluster,o])),n=Z(ur[t]?.rows).map(o=>({...o,kind:t,leaders:[],portfolio:e.get(o.cluster)})),r=new Map(n.map(o=>[o.cluster,o]));
for(let o of Z(ur[t]?.leaders))r.get(o.cluster)?.leaders.push(o);return r}var hs={area:So("area"),topic:So("topic"),community:So("community")},et=je.filter(t=>t in ur),_t=t=>et.includes(t),U=t=>[...hs[t].
values()],Y=(t,e)=>e==null?void 0:hs[t].get(e),ms=(t,e)=>M.kinds[t].spans.some(([n,r])=>n<=e&&e<=r),Ue=t=>Y("topic",t.topic)??Y("area",t.area),ds=t=>t.kind==="area"?t.cluster:t.area??Y("topic",t.topic)?.
area;var xs,At,ps,Ao=Object.is,lr=0,Cs=[],fr=[],ht=K,gs=ht.__r,_s=ht.diffed,ys=ht.__c,ws=ht.unmount;function hr(t){var e=xs++;ht.__h&&ht.__h(At,e,lr||t),lr=0;var n=At.__H||(At.__H={__:[],__h:[]});return n.
__[e]||(n.__[e]={})}function mr(t){return lr=1,Eo(Ss,t)}function Eo(t,e,n){var r,o=hr(2);return o.t=t,o.__c||(o.__=[n?n(e):Ss(void 0,e),function(i){var s=(o.__N||o.__)[0],a=o.t(s,i);Ao(s,a)||(o.__N=[a,
o.__[1]],o.__c.setState({}))}],o.__c=At,At.__f||(At.__f=!0,At.shouldComponentUpdate=(r=At.shouldComponentUpdate,function(i,s,a){var u=this.__H;if(!u)return!0;var c=!1,l=this.props!=i;if(u.__.some(function(m){
m.__N&&(c=!0,Ao(m.__[0],m.__N[0])||(l=!0))}),r){var d=r.call(this,i,s,a);return c?d||l:d}return!c||l}))),o.__}function Ms(t,e){var n=hr(3);!ht.__s&&To(n.__H,e)&&(n.__P=!0,n.__=t,n.u=e,At.__H.__h.push(
n))}function ks(t,e){var n=hr(4);!ht.__s&&To(n.__H,e)&&(n.__P=!1,n.__=t,n.u=e,At.__h.push(n))}function Ne(t){return lr=5,bt(function(){return{current:t}},[])}function bt(t,e){var n=hr(7);return To(n.__H,e)&&(n.__=t(),n.__H=e),n.__}function Ns(t){for(var e,n=[],r=function(){try{bn(e)}catch(o){t?ht.__e(o,{__:(e=e.__P)&&e.__v}):(e.__c=function(){throw o},n.push(e))}};e=fr.shift();)r();fr=n}function Vc(){var t;do for(Ns(1);t=Cs.shift();){
var e=t.__H;if(t.__P&&e)try{e.__h.some(bn),e.__h.some(Po),e.__h=[]}catch(n){e.__h=[],ht.__e(n,t.__v)}}while(fr.length)}ht.__k=Ns,ht.__r=function(t){gs&&gs(t);var e=t.__c,n=e.__H;n&&(At==e?e.__h=[]:(n.
__h.some(bn),n.__h.some(Po)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),At=e,xs=0},ht.diffed=function(t){_s&&_s(t);var e=t.__c;e&&e.__H&&(e.__H.__h.length&&vs(Cs.push(e)),e.
__H.__.some(function(n){n.u&&(n.__H=n.u)})),At=null},ht.__c=function(t,e){e.some(function(n){try{n.__h.some(bn),n.__h=n.__h.filter(function(r){return!r.__||Po(r)})}catch(r){n.__h=[function(){throw r}]}}),
ys&&ys(t,e)},ht.unmount=function(t){ws&&ws(t);var e,n,r=t.__c;r&&r.__H&&(r.__H.__.some(function(o){try{if(o.__P&&o.__c){if(n===void 0){for(n=t.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}o.__P=n,vs(
fr.push(o))}else bn(o)}catch(i){e=i}}),r.__H=void 0,e&&ht.__e(e,r.__v))};var bs=typeof requestAnimationFrame=="function";function Bc(t){var e=function(){clearTimeout(n),bs&&cancelAnimationFrame(r),setTimeout(
t)},n=setTimeout(e,35),r=bs&&requestAnimationFrame(e)}function vs(t){t!=1&&ps==ht.requestAnimationFrame||((ps=ht.requestAnimationFrame)||Bc)(Vc)}function bn(t){var e=t.__c;typeof e=="function"&&(t.__c=
void 0,e())}function Po(t){t.__c=t.__()}function To(t,e){return!t||t.length!=e.length||e.some(function(n,r){return!Ao(n,t[r])})}function Ss(t,e){return typeof e=="function"?e(t):e}var Oo=new Set;function Wc(t){try{return decodeURIComponent(t)}catch{return t}}function Se(){let[,t="",e=""]=location.hash.match(/^#\/?([^?]*)\??(.*)$/)??[],[n,...r]=t.split("/");return{path:t,section:n,
id:Wc(r.join("/")),parameters:new URLSearchParams(e)}}function G(t,e,n){return`#/${e===void 0?t:`${t}/${encodeURIComponent(e)}`}${n?`?${new URLSearchParams(n)}`:""}`}var dr=t=>Se().parameters.get(t)??
"";function Io(t,e){let{path:n,parameters:r}=Se();e?r.set(t,e):r.delete(t),history.replaceState(history.state,"",`#/${n}${r.size?`?${r}`:""}`);for(let o of Oo)o(t)}function Wt(t,e=""){let[,n]=Eo(r=>r+
1,0);return ks(()=>{let r=o=>o===t&&n();return Oo.add(r),()=>{Oo.delete(r)}},[t]),[dr(t)||e,r=>Io(t,r===e?"":r)]}function nt(t,e,n=e[0]){let[r,o]=Wt(t,n);return[e.find(i=>i===r)??n,o]}var pr=new Map,As,Lo=!1,Ps=()=>[...document.querySelectorAll("main :is(a, button, select, summary, [tabindex])")];function Es(){for(let t of pr.values())t();pr.clear()}function $o(t,e){pr.set(t,e),clearTimeout(
As),As=setTimeout(Es,150)}function Ro(){Lo&&$o("place",()=>{let t={scroll:scrollY,focus:Ps().indexOf(document.activeElement)};history.replaceState(t,"")})}function Ts(){Ro(),Es()}function gr(t){Ts(),location.
hash=t}function Os(){Lo=!1,pr.clear()}function Is(t){let e=history.state;(Ps()[e?.focus??-1]??t)?.focus({preventScroll:!0}),scrollTo(0,e?.scroll??0),Lo=!0}function Rs(){history.scrollRestoration="manu\
al",addEventListener("scroll",Ro,{passive:!0}),addEventListener("focusin",Ro),addEventListener("click",Ts,{capture:!0})}var Ls=[];function k(t,e=0){let n={minimumFractionDigits:e,maximumFractionDigits:e,roundingMode:"halfEven"};return Ls[e]??=new Intl.NumberFormat("en",n),t==null?"\u2013":Ls[e].format(t)}var pt=t=>t>0&&
t<5e-4?"<0.1%":`${k(100*t,1)}%`,vn=t=>`\xD7${k(t,1)}`,Kc={community:"communities",country:"countries",person:"people"},xn=t=>Kc[t]??`${t}s`,$=(t,e)=>`${k(t)} ${t===1?e:xn(e)}`,B=t=>t.charAt(0).toUpperCase()+
t.slice(1),W=t=>B(xn(t)),Kt=(t,e)=>t==null?"\u2013":t===e?`${t}`:`${t}\u2013${e}`;function Ot(t,e){let n=[...t];return n.length<=e?t:`${n.slice(0,e-1).join("").trimEnd()}\u2026`}var q=(t,e=" \xB7 ")=>t.
filter(Boolean).join(e),L=(...t)=>q(t," "),tt=t=>t.author_name??t.author_id,Dt=t=>t.title??`Article ${t.article_id}`,de=t=>t?`Tier ${t}`:"No tier",_r=t=>t.split("; ")[0];var rt=he(async()=>{let t=await J("catalogue"),e=Z(t.articles).map(o=>Object.assign(o,{authors:[],byline:[],organisations:[]})),n=Z(t.people).map((o,i)=>Object.assign(o,{place:i,held:[]}));for(let{article:o,
person:i,printed_name:s}of Z(t.bylines))e[o].authors.push(n[i]),e[o].byline.push(s?{author_id:n[i].author_id,author_name:s}:n[i]),n[i].held.push(e[o]);let r={};for(let o of Tt){let i=Z(t.organisations[o].
rows).map(s=>({...s,role:o,held:[]}));for(let{article:s,organisation:a}of Z(t.organisations[o].ties))e[s].organisations.push(i[a]),i[a].held.push(e[s]);r[o]=i}return{articles:e,people:n,organisations:r,
posts:t.posts,isWhole:e.length===M.articles}}),pe=t=>t.toSorted((e,n)=>(n.cited_by??0)-(e.cited_by??0));function yr(t){let e=t.held.map(n=>n.byline[n.authors.indexOf(t)]);return[...new Set([t,...e].map(
tt))]}var Cn=t=>G(t.kind,t.cluster),wr=t=>G("author",t.author_id),qe=t=>G("article",t.article_id),$s=t=>G(t.role,t.name),jc=[["DOI",/^(10\.\d{4,9}\/.+)$/,"https://doi.org/{id}"],["arXiv",/^(?:arxiv:)?([a-z-]+(?:\.[a-z]{2})?\/\d{7}|\d\d(?:0[1-9]|1[0-2])\.\d{4,5})(?:v\d+)?$/i,
"https://arxiv.org/abs/{id}"],["PubMed",/^(?:pmid|pubmed|medline):? ?(\d+)$/i,"https://pubmed.ncbi.nlm.nih.gov/{id}/"],["PubMed Central",/^(PMC\d+)$/,"https://pmc.ncbi.nlm.nih.gov/articles/{id}/"],["O\
penAlex",/^(W\d{6,})$/,"https://openalex.org/{id}"],[M.numberLink?.split("/")[2]??"",/^(\d+)$/,M.numberLink]];function Ae(t){return[...new Set([t.doi?.toLowerCase(),t.article_id])].flatMap(e=>jc.flatMap(
([n,r,o])=>{let i=e?.match(r)?.[1];return!i||!o?[]:{site:n,id:i,url:o.replace("{id}",encodeURIComponent(i).replaceAll("%2F","/"))}}))}function Pe(t,e){return t==null||e==null?NaN:t<e?-1:t>e?1:t>=e?0:NaN}function Uc(t,e){return t==null||e==null?NaN:e<t?-1:e>t?1:e>=t?0:NaN}function Fs(t){let e,n,r;t.length!==2?(e=Pe,n=(a,u)=>Pe(t(a),u),
r=(a,u)=>t(a)-u):(e=t===Pe||t===Uc?t:qc,n=t,r=t);function o(a,u,c=0,l=a.length){if(c<l){if(e(u,u)!==0)return l;do{let d=c+l>>>1;n(a[d],u)<0?c=d+1:l=d}while(c<l)}return c}function i(a,u,c=0,l=a.length){
if(c<l){if(e(u,u)!==0)return l;do{let d=c+l>>>1;n(a[d],u)<=0?c=d+1:l=d}while(c<l)}return c}function s(a,u,c=0,l=a.length){let d=o(a,u,c,l-1);return d>c&&r(a[d-1],u)>-r(a[d],u)?d-1:d}return{left:o,center:s,
right:i}}function qc(){return 0}function Ds(t){return t===null?NaN:+t}var Hs=Fs(Pe),ig=Hs.right,sg=Hs.left,ag=Fs(Ds).center;var ug=Gs(Vs),cg=Gs(Yc);function Gs(t){return function(e,n,r=n){if(!((n=+n)>=0))throw new RangeError("invalid rx");if(!((r=+r)>=0))throw new RangeError("invalid ry");let{data:o,width:i,height:s}=e;if(!((i=
Math.floor(i))>=0))throw new RangeError("invalid width");if(!((s=Math.floor(s!==void 0?s:o.length/i))>=0))throw new RangeError("invalid height");if(!i||!s||!n&&!r)return e;let a=n&&t(n),u=r&&t(r),c=o.
slice();return a&&u?(Ye(a,c,o,i,s),Ye(a,o,c,i,s),Ye(a,c,o,i,s),Xe(u,o,c,i,s),Xe(u,c,o,i,s),Xe(u,o,c,i,s)):a?(Ye(a,o,c,i,s),Ye(a,c,o,i,s),Ye(a,o,c,i,s)):u&&(Xe(u,o,c,i,s),Xe(u,c,o,i,s),Xe(u,o,c,i,s)),e}}
function Ye(t,e,n,r,o){for(let i=0,s=r*o;i<s;)t(e,n,i,i+=r,1)}function Xe(t,e,n,r,o){for(let i=0,s=r*o;i<r;++i)t(e,n,i,i+s,r)}function Yc(t){let e=Vs(t);return(n,r,o,i,s)=>{o<<=2,i<<=2,s<<=2,e(n,r,o+0,
i+0,s),e(n,r,o+1,i+1,s),e(n,r,o+2,i+2,s),e(n,r,o+3,i+3,s)}}function Vs(t){let e=Math.floor(t);if(e===t)return Xc(t);let n=t-e,r=2*t+1;return(o,i,s,a,u)=>{if(!((a-=u)>=s))return;let c=e*i[s],l=u*e,d=l+
u;for(let m=s,h=s+l;m<h;m+=u)c+=i[Math.min(a,m)];for(let m=s,h=a;m<=h;m+=u)c+=i[Math.min(a,m+l)],o[m]=(c+n*(i[Math.max(s,m-d)]+i[Math.min(a,m+d)]))/r,c-=i[Math.max(s,m-l)]}}function Xc(t){let e=2*t+1;
return(n,r,o,i,s)=>{if(!((i-=s)>=o))return;let a=t*r[o],u=s*t;for(let c=o,l=o+u;c<l;c+=s)a+=r[Math.min(i,c)];for(let c=o,l=i;c<=l;c+=s)a+=r[Math.min(i,c+u)],n[c]=a/e,a-=r[Math.max(o,c-u)]}}function Qe(t,e){let n,r;if(e===void 0)for(let o of t)o!=null&&(n===void 0?o>=o&&(n=r=o):(n>o&&(n=o),r<o&&(r=o)));else{let o=-1;for(let i of t)(i=e(i,++o,t))!=null&&(n===void 0?i>=i&&(n=r=i):(n>i&&(n=
i),r<i&&(r=i)))}return[n,r]}var zo=class extends Map{constructor(e,n=Zc){if(super(),Object.defineProperties(this,{_intern:{value:new Map},_key:{value:n}}),e!=null)for(let[r,o]of e)this.set(r,o)}get(e){return super.get(zs(this,e))}has(e){
return super.has(zs(this,e))}set(e,n){return super.set(Qc(this,e),n)}delete(e){return super.delete(Jc(this,e))}};function zs({_intern:t,_key:e},n){let r=e(n);return t.has(r)?t.get(r):n}function Qc({_intern:t,_key:e},n){let r=e(n);return t.has(r)?t.get(r):(t.set(r,n),n)}function Jc({_intern:t,_key:e},n){let r=e(n);
return t.has(r)&&(n=t.get(r),t.delete(r)),n}function Zc(t){return t!==null&&typeof t=="object"?t.valueOf():t}function Fo(t){return t}function ge(t,...e){return Ho(t,Fo,Fo,e)}function Je(t,e,...n){return Ho(t,Fo,e,n)}function Mn(t,e,...n){return Ho(t,Array.from,e,n)}function Ho(t,e,n,r){return(function o(i,s){if(s>=r.length)return n(i);let a=new zo,u=r[s++],c=-1;for(let l of i){let d=u(l,++c,i),m=a.get(d);m?m.push(l):a.set(d,[l])}for(let[l,d]of a)a.set(l,o(d,s));
return e(a)})(t,0)}var tl=Array.prototype,lg=tl.slice;var el=Math.sqrt(50),nl=Math.sqrt(10),rl=Math.sqrt(2);function Do(t,e,n){let r=(e-t)/Math.max(0,n),o=Math.floor(Math.log10(r)),i=r/Math.pow(10,o),s=i>=el?10:i>=nl?5:i>=rl?2:1,a,u,c;return o<0?(c=Math.
pow(10,-o)/s,a=Math.round(t*c),u=Math.round(e*c),a/c<t&&++a,u/c>e&&--u,c=-c):(c=Math.pow(10,o)*s,a=Math.round(t/c),u=Math.round(e/c),a*c<t&&++a,u*c>e&&--u),u<a&&.5<=n&&n<2?Do(t,e,n*2):[a,u,c]}function Go(t,e,n){
if(e=+e,t=+t,n=+n,!(n>0))return[];if(t===e)return[t];let r=e<t,[o,i,s]=r?Do(e,t,n):Do(t,e,n);if(!(i>=o))return[];let a=i-o+1,u=new Array(a);if(r)if(s<0)for(let c=0;c<a;++c)u[c]=(i-c)/-s;else for(let c=0;c<
a;++c)u[c]=(i-c)*s;else if(s<0)for(let c=0;c<a;++c)u[c]=(o+c)/-s;else for(let c=0;c<a;++c)u[c]=(o+c)*s;return u}function Ee(t,e){let n;if(e===void 0)for(let r of t)r!=null&&(n<r||n===void 0&&r>=r)&&(n=r);else{let r=-1;for(let o of t)(o=e(o,++r,t))!=null&&(n<o||n===void 0&&o>=o)&&(n=o)}return n}function Bs(t,e,n=Ds){if(!(!(r=t.length)||isNaN(e=+e))){if(e<=0||r<2)return+n(t[0],0,t);if(e>=1)return+n(t[r-1],r-1,t);var r,o=(r-1)*e,i=Math.floor(o),s=+n(t[i],i,t),a=+n(t[i+1],i+1,t);return s+(a-s)*
(o-i)}}function br(t,e=Pe){let n,r=!1;if(e.length===1){let o;for(let i of t){let s=e(i);(r?Pe(s,o)<0:Pe(s,s)===0)&&(n=i,o=s,r=!0)}}else for(let o of t)(r?e(o,n)<0:e(o,o)===0)&&(n=o,r=!0);return n}var fg=ol(Math.random);function ol(t){return function(n,r=0,o=n.length){let i=o-(r=+r);for(;i;){let s=t()*i--|0,a=n[i+r];n[i+r]=n[s+r],n[s+r]=a}return n}}function Ze(t,e){let n=0;if(e===void 0)for(let r of t)
(r=+r)&&(n+=r);else{let r=-1;for(let o of t)(o=+e(o,++r,t))&&(n+=o)}return n}var Ws={},Vo={},Bo=34,kn=10,Wo=13;function js(t){return new Function("d","return {"+t.map(function(e,n){return JSON.stringify(e)+": d["+n+'] || ""'}).join(",")+"}")}function il(t,e){var n=js(t);return function(r,o){
return e(n(r),o,t)}}function Ks(t){var e=Object.create(null),n=[];return t.forEach(function(r){for(var o in r)o in e||n.push(e[o]=o)}),n}function Nt(t,e){var n=t+"",r=n.length;return r<e?new Array(e-r+
1).join(0)+n:n}function sl(t){return t<0?"-"+Nt(-t,6):t>9999?"+"+Nt(t,6):Nt(t,4)}function al(t){var e=t.getUTCHours(),n=t.getUTCMinutes(),r=t.getUTCSeconds(),o=t.getUTCMilliseconds();return isNaN(t)?"\
Invalid Date":sl(t.getUTCFullYear())+"-"+Nt(t.getUTCMonth()+1,2)+"-"+Nt(t.getUTCDate(),2)+(o?"T"+Nt(e,2)+":"+Nt(n,2)+":"+Nt(r,2)+"."+Nt(o,3)+"Z":r?"T"+Nt(e,2)+":"+Nt(n,2)+":"+Nt(r,2)+"Z":n||e?"T"+Nt(e,
2)+":"+Nt(n,2)+"Z":"")}function Us(t){var e=new RegExp('["'+t+`
\r]`),n=t.charCodeAt(0);function r(d,m){var h,y,_=o(d,function(g,p){if(h)return h(g,p-1);y=g,h=m?il(g,m):js(g)});return _.columns=y||[],_}function o(d,m){var h=[],y=d.length,_=0,g=0,p,b=y<=0,v=!1;d.charCodeAt(
y-1)===kn&&--y,d.charCodeAt(y-1)===Wo&&--y;function x(){if(b)return Vo;if(v)return v=!1,Ws;var O,F=_,z;if(d.charCodeAt(F)===Bo){for(;_++<y&&d.charCodeAt(_)!==Bo||d.charCodeAt(++_)===Bo;);return(O=_)>=
y?b=!0:(z=d.charCodeAt(_++))===kn?v=!0:z===Wo&&(v=!0,d.charCodeAt(_)===kn&&++_),d.slice(F+1,O-1).replace(/""/g,'"')}for(;_<y;){if((z=d.charCodeAt(O=_++))===kn)v=!0;else if(z===Wo)v=!0,d.charCodeAt(_)===
kn&&++_;else if(z!==n)continue;return d.slice(F,O)}return b=!0,d.slice(F,y)}for(;(p=x())!==Vo;){for(var E=[];p!==Ws&&p!==Vo;)E.push(p),p=x();m&&(E=m(E,g++))==null||h.push(E)}return h}function i(d,m){return d.
map(function(h){return m.map(function(y){return l(h[y])}).join(t)})}function s(d,m){return m==null&&(m=Ks(d)),[m.map(l).join(t)].concat(i(d,m)).join(`
`)}function a(d,m){return m==null&&(m=Ks(d)),i(d,m).join(`
`)}function u(d){return d.map(c).join(`
`)}function c(d){return d.map(l).join(t)}function l(d){return d==null?"":d instanceof Date?al(d):e.test(d+="")?'"'+d.replace(/"/g,'""')+'"':d}return{parse:r,parseRows:o,format:s,formatBody:a,formatRows:u,
formatRow:c,formatValue:l}}var Te=Us(","),mg=Te.parse,dg=Te.parseRows,pg=Te.format,gg=Te.formatBody,_g=Te.formatRows,qs=Te.formatRow,yg=Te.formatValue,Oe=Us("	"),wg=Oe.parse,bg=Oe.parseRows,vg=Oe.format,
xg=Oe.formatBody,Cg=Oe.formatRows,Mg=Oe.formatRow,kg=Oe.formatValue;var Ng=new Date("2019-01-01T00:00").getHours()||new Date("2019-07-01T00:00").getHours();var ul=/^\s*[=+\-@]/,Ko=()=>document.querySelector("h1")?.dataset.name??"",yt=t=>(t.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu)??[]).join("-");function jo(t,e,n){let r=document.createElement("a");r.download=
`${[...yt(`${Ko()} ${e}`)].slice(0,80).join("")}.${n}`,r.href=URL.createObjectURL(t),r.click(),setTimeout(()=>URL.revokeObjectURL(r.href),6e4)}function cl(t){return typeof t=="string"?ul.test(t)?`'${t}`:
t:typeof t=="number"?Number.isFinite(t)?`${Number(t.toPrecision(10))}`:"":`${t??""}`}function Ys(t,e){let n=t.map(r=>`${qs(r.map(cl))}\r
`);jo(new Blob(["\uFEFF",...n],{type:"text/csv"}),e,"csv")}var ll=Symbol.for("pv"),fl=0;function f(t,e,n,r,o,i){e||(e={});var s,a,u=e;if("ref"in u&&typeof t!="function")for(a in u={},e)a=="ref"?s=e[a]:u[a]=e[a];var c={type:t,props:u,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:ll,
__v:--fl,__i:-1,__u:0};return(o||i)&&(c.__source=o,c.__self=i),K.vnode&&K.vnode(c),c}function j({title:t,name:e,trail:n,children:r}){return f("div",{class:"heading",children:[n&&f("nav",{class:"trail","aria-label":"Where this page lies",children:f(Ie,{items:n,separator:" \u203A "})}),
f("h1",{tabIndex:-1,"data-name":e,children:t}),r&&f("p",{class:"lede",children:r})]})}function T({title:t,caption:e,children:n}){return f("section",{class:"card",id:yt(t),children:[f("h2",{children:t}),
e&&f("p",{class:"fine",children:e}),n]})}function Ie({items:t,separator:e=" \xB7 "}){return f(A,{children:t.filter(Boolean).map((n,r)=>f(A,{children:[r>0&&e,n]},r))})}var Zt=({text:t})=>f("span",{class:`\
badge ${yt(t)}`,children:t});function vr({colour:t}){return f("svg",{class:"swatch",viewBox:"0 0 2 2","aria-hidden":"true",children:f("circle",{cx:"1",cy:"1",r:"1",fill:t})})}function jt({facts:t}){return f(
"dl",{class:"facts card",children:t.map(e=>e&&f("div",{class:e.isWide?"wide":void 0,children:[f("dt",{children:e.name}),f("dd",{children:[f("b",{children:e.value}),e.meaning]})]},e.name))})}function ot({
label:t,options:e,value:n,set:r,text:o}){return e.length<2?null:f("label",{class:"choice",children:[t,f("select",{name:yt(t),value:n,onChange:i=>r(i.currentTarget.value),children:e.map(i=>f("option",{
value:i,children:o(i)},i))})]})}function tn({name:t,summary:e,children:n}){let[r,o]=Wt(`${t}-open`);return f("div",{class:"disclosure",children:[f("button",{type:"button",class:"link","aria-expanded":!!r,
onClick:()=>o(r?"":"1"),children:e}),r&&n]})}function N(t,e,n,r=k){return{name:t,value:e,meaning:n,show:i=>{let s=e(i);return s==null?"\u2013":r(s)},numeric:!0}}var ut=(t,e)=>({name:t,value:e,hidden:!0}),hl=(t,e)=>t.filter(n=>e.some(r=>n.value(r)!=
null)),ml=new Intl.Collator("en",{numeric:!0});function dl(t,e,n){let r=t.map(o=>({row:o,key:e.value(o)}));return r.sort(({key:o},{key:i})=>o==null||i==null?+(o==null)-+(i==null):n*(e.numeric?Number(o)-
Number(i):ml.compare(`${o}`,`${i}`))),r.map(({row:o})=>o)}function I({name:t,rows:e,columns:n,first:r=10}){let[o,i]=Wt(`${yt(t)}-sort`),[s,a]=Wt(`${yt(t)}-rows`,`${r}`),u=bt(()=>hl(n,e),[n,e]),c=u.filter(
p=>!p.hidden),l=o.startsWith("-")?-1:1,d=c.find(p=>yt(p.name)===o.replace(/^-/,"")),m=bt(()=>d?dl(e,d,l):e,[e,d,l]),h=Math.min(Math.max(Number(s)||r,1),e.length),y=c.filter(p=>p.meaning);if(!e.length)
return f("p",{class:"empty",children:"There are none to show."});let _=p=>i(((p===d?l>0:p.numeric)?"-":"")+yt(p.name)),g=()=>Ys([u.map(p=>p.name),...m.map(p=>u.map(b=>b.value(p)))],t);return f("div",{
class:"table",children:[f("div",{class:"scroller",children:f("table",{"aria-label":t,children:[f("thead",{children:f("tr",{children:c.map(p=>f("th",{scope:"col",class:p.numeric?"number":void 0,"aria-s\
ort":p===d?l>0?"ascending":"descending":void 0,children:f("button",{type:"button",title:p.meaning,onClick:()=>_(p),children:p.name})},p.name))})}),f("tbody",{children:m.slice(0,h).map((p,b)=>f("tr",{children:c.
map(v=>f("td",{class:v.numeric?"number":void 0,"data-name":v.name,children:v.show?v.show(p):v.value(p)??"\u2013"},v.name))},b))})]})}),f("p",{class:"actions",children:[h<e.length&&f("span",{children:[
k(h)," of ",k(e.length)]}),h<e.length&&f("button",{type:"button",class:"link",onClick:()=>a(`${h+Math.max(h,40)}`),children:"Show more"}),f("button",{type:"button",class:"link",onClick:g,children:"Dow\
nload CSV"})]}),y.length>0&&f("dl",{class:"glossary",children:y.map(p=>f("div",{children:[f("dt",{children:p.name}),f("dd",{children:p.meaning})]},p.name))})]})}function en({name:t,grid:e}){let n=e.map(
({name:r,numeric:o,values:i,texts:s})=>({name:r,numeric:o,value:a=>i[a],show:a=>s[a]}));return f(I,{name:t,rows:[...e[0].values.keys()],columns:n,first:20})}var Re="#22303a",Le="#56646f",It="#1f7a80",Rt="#d9822b",rn="#6b5ca5",te="#a9b4bb",vt="#dde2e5",on='-apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif',nn="#3f78c0 #e08a2c #2a9d8f #\
c9485b #8a66c2 #8aa83a #d873b5 #8c6246 #4fb6dd #d4b21f #2f6b45 #f08f7f #35478c #9c2f78 #6cc48a #b0561c #a9a2e8 #6d7420 #14707f #c9a276 #7d2c33 #7f95a8 #e0457b #593a80 #86c9c4".split(" "),Nn=["#e3cf3b",
"#7ad151","#22a884","#2a788e","#414487","#440154"],_e=t=>nn[(t-1)%nn.length];var[Uo,sn,xr]=[900,28,2],Cr=Uo-2*sn;async function pl(t){if(!(t instanceof SVGSVGElement))return t;let e=new Image;return e.src=`data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(
t))}`,await e.decode(),e}function Xs(t,e,n,r,o){let i=sn;function s(l,d,m,h){t.font=`${m} ${d}px ${on}`;let y=0;for(let[_,g]of l){let[p,b]=g?[d,1.2*d]:[0,.3*d],v=p+t.measureText(_).width;y&&y+v>Cr&&([
y,i]=[0,i+1.45*d]),g&&(Object.assign(t,{fillStyle:g}).beginPath(),t.arc(sn+y+.35*d,i+.65*d,.35*d,0,2*Math.PI),t.fill()),t.fillStyle=h,t.fillText(_,sn+y+p,i+d,Cr),y+=v+b}i+=1.7*d}let a=l=>l.split(" ").
map(d=>[d]),u=document.querySelector("h1")?.textContent;s(a(n),20,700,Re),s(a(q([Ko(),u!==M.title&&u,M.title]," \xB7 ")),14,600,Re),s(a(r),13,400,Le);let c=Cr*e.height/e.width;return t.drawImage(e,sn,
i,Cr,c),i+=c+10,s(o.map(([l,d])=>[Ot(l,70),d]),13,400,Re),s(a(q([`Made by commfind ${M.version}.`,M.synthetic]," ")),11,400,Le),i+sn/2}async function Qs(t,e,n,r){let[o,i]=[await pl(t),document.createElement(
"canvas")],s=i.getContext("2d"),a=Xs(s,o,e,n,r);Object.assign(i,{width:Uo*xr,height:a*xr}),s.scale(xr,xr),s.fillStyle="#fff",s.fillRect(0,0,Uo,a),Xs(s,o,e,n,r),i.toBlob(u=>u&&jo(u,e,"png"))}function an({title:t,caption:e,legend:n=[],hidesLegend:r,tools:o,after:i,children:s}){let a=Ne(null),u=()=>Qs(a.current?.firstElementChild,t,e,n);return f("section",{class:"card picture",id:yt(t),children:[
f("h2",{children:t}),f("p",{class:"fine",children:e}),f("div",{class:"tools",children:[o,f("button",{type:"button",onClick:u,children:"Save picture"})]}),f("div",{class:"drawing",ref:a,children:s}),!r&&
n.length>0&&f("ul",{class:"legend","aria-label":"Legend",children:n.map(([c,l])=>f("li",{children:[f(vr,{colour:l}),c]},c))}),i]})}var[Mr,Sn,kr,Js,gl,Zs]=[520,200,46,14,10,24],ea="#8fc1c4",_l=.03;function na(){let[t,e]=[me.at(-2),me.at(-1)];return e&&(e.year>=Number(M.finished.slice(0,4))||e.records<.9*(t?.records??0))?e.year:void 0}
function ta({years:t,bar:e,line:n,tick:r,description:o}){let[i,s]=[t[0].year,t[t.length-1].year],a=(Mr-kr-Js)/(s-i+1),u=1.05*(Ee(t,m=>Math.max(e(m),n(m)))||1),c=m=>kr+(m-i+.5)*a,l=m=>Sn-Zs-(Sn-gl-Zs)*
m/u,d=Math.min(.8*a,44);return f("svg",{viewBox:`0 0 ${Mr} ${Sn}`,width:Mr,height:Sn,role:"img","aria-label":o,"font-family":on,"font-size":"12",fill:Le,children:[Go(0,u,4).filter(r).map(m=>f("g",{children:[
f("path",{d:`M${kr} ${l(m)}H${Mr-Js}`,stroke:vt}),f("text",{x:kr-6,y:l(m)+4,"text-anchor":"end",children:r(m)})]},m)),Go(i,s,7).filter(Number.isInteger).map(m=>f("text",{x:c(m),y:Sn-7,"text-anchor":"m\
iddle",children:m},m)),t.map(m=>f("rect",{x:c(m.year)-d/2,y:l(e(m)),width:d,height:l(0)-l(e(m)),fill:m.year===na()?ea:It,children:f("title",{children:`${m.year}: ${k(m.articles)} of ${k(m.records)} re\
cords`})},m.year)),f("polyline",{points:t.map(m=>`${c(m.year)},${l(n(m))}`).join(" "),fill:"none",stroke:Rt,"stroke-width":"2"})]})}var yl=[N("Year",t=>t.year,void 0,String),N("Articles",t=>t.articles),
N("All records",t=>t.records),N("Share",t=>t.articles/t.records,void 0,pt)];function Nr({counts:t,opensOn:e="share"}){let n=me.map(({year:h,records:y})=>({year:h,records:y,articles:t.get(h)??0})),r=Ee(
n,h=>h.records)??0,o=n.filter(h=>h.records>=_l*r),[i,s]=nt("activity",["share","articles"],o.some(h=>h.articles)?e:"articles"),a=n.findIndex(h=>h.articles);if(a<0)return null;let u=Ze(n,h=>h.articles)/
Ze(n,h=>h.records),c=i==="share"?o:n.slice(a),l=c.find(h=>h.year===na()),d=L(i==="share"?"Its share of all the records of each year.":"Its articles by year of publication.","Bars above the line mark y\
ears in which it was larger than usual.",i==="share"&&o.length<n.length&&"Years with very few records are left out.",l&&`${l.year} may be incomplete: the corpus has ${k(l.records)} records of it.`),m=[
[i==="share"?"share of the year's records":"articles",It],[i==="share"?`its share of all years, ${pt(u)}`:"had it grown like the whole corpus",Rt]];return l&&m.push(["perhaps incomplete",ea]),f(an,{title:"\
Over the years",caption:d,legend:m,tools:f(ot,{label:"Show",options:["share","articles"],value:i,set:s,text:B}),after:f(tn,{name:"years",summary:"As a table",children:f(I,{name:"Years",rows:n.slice(a),
columns:yl,first:30})}),children:i==="share"?f(ta,{years:c,description:d,bar:h=>h.articles/h.records,line:()=>u,tick:h=>`${Number((100*h).toPrecision(3))}%`}):f(ta,{years:c,description:d,bar:h=>h.articles,
line:h=>u*h.records,tick:h=>Number.isInteger(h)?k(h):""})})}function Pt({group:t}){let e=ds(t);return f("a",{href:Cn(t),children:[e!=null&&f(vr,{colour:_e(e)}),Ot(t.label,160)]})}var An=({person:t})=>f("a",{href:wr(t),children:tt(t)}),ye=({one:t})=>f("a",{href:$s(
t),children:t.name});function Pn({people:t,most:e=t.length}){let n=t.slice(0,e).map(r=>f(An,{person:r},r.author_id));return f(A,{children:[f(Ie,{items:n}),t.length>e&&` and ${k(t.length-e)} more`]})}function En({
work:t,whole:e=!1}){let n=Ae(t).map(({site:r,id:o,url:i})=>f("a",{class:"outside",href:i,target:"_blank",rel:"noreferrer",children:e?`${r}: ${o}`:r},i));return f(Ie,{items:n})}function ra({article:t}){
let e=t.authors.length>0&&f(Pn,{people:t.byline,most:4});return f(A,{children:[f("a",{href:qe(t),children:Dt(t)}),f("small",{children:f(Ie,{items:[e,Ae(t).length>0&&f(En,{work:t},"web")]})})]})}var[qo,Yo]=M.sizes.map(t=>k(t)),gt={area:"An area is a broad part of the field, made of related topics.",topic:"A topic is a set of records that cite each other, cite the same works or use the same wo\
rds.",community:`A community is a tight group of ${qo} to ${Yo} articles that cite each other.`},Ar={selected:`Selected communities are the most densely linked of those that ${M.twoMethods?"two differ\
ent methods found":"passed the run's tests"}.`,convergent:M.twoMethods?"Convergent communities were found by two different methods, so they are unlikely to be an accident of one.":"Convergent communit\
ies passed the run's tests, which did not include a second method.","in range":`Clusters in range have the size of a community, ${qo} to ${Yo} articles, but need not be convergent.`,"too large":`A clu\
ster of more than ${Yo} articles is too large to be one community.`,"out of range":`A cluster of fewer than ${qo} articles is out of range: too small to be a community.`},we=`Tier 1 is the ${M.topPercent}\
% of a group's articles that the group itself cites most, Tier 2 its other cited articles, and Tier 3 the uncited. Authors take the tier of their best article.`,Sr=et.flatMap(U).find(t=>t.recent_from!=
null),Tn=Sr?.recent_from==null?"":`Its share of all records since ${Sr.recent_from}, divided by its share in ${Kt(Sr.earlier_from,Sr.recent_from-1)}. It is called emerging or fading only where chance \
cannot explain the change.`,wl=t=>t.growth_ratio??(t.recent_share?1/0:null),Xo=t=>t.growth_ratio!=null?vn(t.growth_ratio):t.recent_share?"new":"\u2013",$e={...N("Growth",wl,Tn),show:t=>f(A,{children:[
t.growth&&t.growth!=="steady"&&f(Zt,{text:t.growth})," ",Xo(t)]})},un=t=>e=>k(e,t),On=N("Articles",t=>t.size),Pr=N("Median year",t=>t.median_year,"Half of its articles appeared before this.",String),Er=[
N("Density",t=>t.ienr,"Citation links inside it, per article (IENR).",un(2)),N("Conductance",t=>t.conductance,"The share of its citation links that lead outside. Low marks an isolated niche.",un(2)),N(
"Coherence",t=>t.coherence,"How much more vocabulary its articles share than random ones do. Chance gives 0.",un(3)),N("Agreement",t=>t.jaccard,"Its overlap with what a second method found (Jaccard in\
dex); 1 is identical.",un(2)),N("Stability",t=>t.stability,"The share of repeated runs in which both methods agreed on it.",un(2))],Qo=[N("In portfolio",t=>t.portfolio?.articles,`Its articles in the p\
ortfolio \u201C${at?.name}\u201D.`),ut("Portfolio's share",t=>t.portfolio?.share),N("Presence",t=>t.portfolio?.lift,`The portfolio's share of it, divided by its share of all records, which is ${pt(at?.
share??0)}.`,vn)],Tr=N("In portfolio",t=>at&&t.tier===1?cr(t.person):null,"A Tier 1 author's articles in the portfolio, on any subject."),bl=`One marked \u201Cselected\u201D is among the densest. One marked \u201Cin\
 range\u201D has the right size, but ${M.twoMethods?"a second method did not confirm it":"failed a test"}.`;function ee(t,e=!0){let n=r=>f(A,{children:[f(Pt,{group:r})," ",r.stage&&r.stage!=="converge\
nt"&&f(Zt,{text:r.stage}),e&&f("small",{children:f(Pn,{people:r.leaders})})]});return[ut("Number",r=>r.cluster),{name:B(t),value:r=>r.label,show:n,meaning:L(e&&M.people>0&&"Beneath its name are the le\
ading authors of its most cited articles.",t==="community"&&bl)||void 0},ut("Leaders",r=>q(r.leaders.map(tt),"; ")||null),ut("Lies in",r=>Ue(r)?.label),ut("Stage",r=>r.stage),ut("Trend",r=>r.growth),ut(
"Keywords",r=>r.keywords)]}var ne=t=>[...ee(t),On,$e,...Qo];function Or(t,e){return{name:"Tier",value:t,show:n=>f(Zt,{text:de(t(n))}),meaning:e}}function re(t){return[{name:"Author",value:e=>tt(t(e)),
show:e=>f(An,{person:t(e)})},ut("Author id",e=>t(e).author_id)]}var be=N("PageRank",t=>t.pagerank,"Influence through chains of citations in the whole corpus. The average article has 1.",un(2)),Ir=[ut(
"Id",t=>t.article_id),{name:"Article",value:Dt,show:t=>f(ra,{article:t})},ut("Authors",t=>q(t.byline.map(tt),"; ")||null),ut("DOI",t=>t.doi),N("Year",t=>t.year,void 0,String)],Rr=N("Citations",t=>t.cited_by||
(M.funnel.length?0:null),"Citations from the articles of this corpus.");function oa(){let t=et.includes("topic")?"topic":"community",e=r=>Y(t,r[t]),n=r=>{let o=e(r);return o?f(Pt,{group:o}):"\u2013"};
return[{name:B(t),value:r=>e(r)?.label,show:n}]}var Lt=(t,e,n)=>t<(e??0)?`This report has room for ${k(t)} of the ${$(e??0,n)}.`:"",oe=({isWhole:t,articles:e,people:n})=>t?"":`This report holds the ${k(e.length)} leading articles of ${k(M.articles)}\
, and ${k(n.length)} of the ${$(M.people,"author")}. The command \u201Ccommfind show\u201D finds any other.`;function $t({articles:t,all:e,caption:n}){return f(T,{title:"Articles",caption:L(n,Lt(t.length,
e,"article")),children:f(I,{name:"Articles",rows:t,columns:[...Ir,Rr,...oa()]})})}function Lr({articles:t,all:e}){let n=Je(t,r=>r.length,r=>r.year??Number.NaN);return t.length<e?null:f(Nr,{counts:n,opensOn:"\
articles"})}function ct({title:t,sought:e,children:n}){return f(A,{children:[f(j,{title:t,children:n}),f("p",{class:"actions",children:[e&&f("a",{href:G("search",void 0,{q:e}),children:["Search for \u201C",e,"\u201D"]}),
f("a",{href:G(""),children:"Go to the overview"})]})]})}var vl={citations:"citations",references:"shared references",text:"its words"};function xl({article:t,kind:e}){let[n,r]=[t[e],t[`${e}_tier`]];if(n==null)return null;let o=Y(e,n),i=t.basis?.split("+").
map(a=>vl[a]??a),s=r&&`${de(r)}, with ${$(t[`${e}_citations`]??0,"citation")} from inside it.`;return f("div",{children:[f("dt",{children:o||e!=="community"?B(e):"Cluster"}),f("dd",{children:[o?f(Pt,{
group:o}):f("a",{href:G(e,n),children:["Number ",n,", which is not listed"]}),f("small",{children:L(s||"",e==="topic"&&i&&`It was placed here by ${q(i," and ")}.`)})]})]})}async function ia(t){let e=await rt(),
n=e.articles.find(o=>o.article_id===t);if(!n)return f(ct,{title:"This report has no such article",sought:t,children:oe(e)});let r=et.some(o=>n[o]!=null);return f("div",{class:"prose",children:[f(j,{title:Dt(
n),name:`Article ${t}`,trail:[f("a",{href:G(""),children:"Overview"},"start"),`Article ${t}`],children:n.authors.length>0&&f(Pn,{people:n.byline})}),f(jt,{facts:[n.year!=null&&{name:"Year",value:n.year},
M.funnel.length>0&&{name:"Citations",value:k(n.cited_by),meaning:Rr.meaning},n.times_cited!=null&&{name:"Times cited",value:k(n.times_cited),meaning:"As the source database counts."},n.pagerank!=null&&
{name:"PageRank",value:k(n.pagerank,2),meaning:be.meaning}]}),f(T,{title:"Where it belongs",caption:r?we:"It has too little in common with the other records to be placed.",children:f("dl",{class:"entr\
ies",children:[et.map(o=>f(xl,{article:n,kind:o},o)),Tt.map(o=>{let i=n.organisations.filter(s=>s.role===o).map(s=>f(ye,{one:s},s.name));return i.length>0&&f("div",{children:[f("dt",{children:i.length>
1?W(o):B(o)}),f("dd",{children:f(Ie,{items:i})})]},o)}),Ae(n).length>0&&f("div",{children:[f("dt",{children:"On the web"}),f("dd",{children:f(En,{work:n,whole:!0})})]})]})})]})}var sa="Citations of their articles from inside this corpus.",$r=[...re(t=>t),N("Articles",t=>t.articles),N("Citations",t=>M.funnel.length?t.citations:null,sa)];function zr(){let t=et.includes("topic")?
"topic":"community",e=r=>{let o=ge(r.held,i=>Y(t,i[t]));return br([...o].filter(([i])=>i),([,i])=>-i.length)?.[0]},n=r=>{let o=e(r);return o?f(Pt,{group:o}):"\u2013"};return{name:`Main ${t}`,value:r=>e(
r)?.label,show:n}}async function aa(){let t=await rt(),e=t.people.toSorted((n,r)=>r.citations-n.citations||r.articles-n.articles);return f(A,{children:[f(j,{title:"People",children:L("The authors of t\
he whole corpus. The page of each group names its own leaders.",oe(t))}),f(T,{title:$(e.length,"author"),children:f(I,{name:"People",rows:e,columns:[...$r,be,zr()],first:25})})]})}function Cl({kind:t,
standings:e}){let n=e.flatMap(i=>{let s=Y(t,i.cluster);return s?[{...s,standing:i}]:[]}).sort(({standing:i},{standing:s})=>s.articles-i.articles||(i.tier??4)-(s.tier??4)),r=[...ee(t,!1),N("Their artic\
les",i=>i.standing.articles),Or(i=>i.standing.tier,we)],o=`Their ${W(t).toLowerCase()}`;return n.length?f(T,{title:o,caption:gt[t],children:f(I,{name:W(t),rows:n,columns:r,first:5})}):null}function Ml(t){
let e=t.held.flatMap(n=>n.authors.map(r=>({article:n,other:r})));return[...ge(e,n=>n.other)].filter(([n])=>n!==t).map(([n,r])=>[n,r.map(o=>o.article)]).sort((n,r)=>r[1].length-n[1].length)}function kl({
coauthors:t,isWhole:e}){let n=([,i])=>Qe(i,s=>s.year??void 0),r=[...re(([i])=>i),N("Joint articles",([,i])=>i.length),N("First",i=>n(i)[0],void 0,String),N("Last",i=>n(i)[1],void 0,String)],o=e?"":"On\
 those of their articles that this report holds.";return t.length?f(T,{title:"Co-authors",caption:o,children:f(I,{name:"Co-authors",rows:t,columns:r})}):null}function Nl({person:t,catalogue:e}){let n=kt(
e.posts,"person",t.place).sort((i,s)=>(s.last_year??0)-(i.last_year??0)||s.articles-i.articles),r=i=>e.organisations.institution[i.institution],o=[{name:"Institution",value:i=>r(i).name,show:i=>f(ye,{
one:r(i)})},N("Articles",i=>i.articles),N("First",i=>i.first_year,void 0,String),N("Last",i=>i.last_year,void 0,String)];return n.length?f(T,{title:"Institutions",caption:"From the addresses on their \
articles.",children:f(I,{name:"Institutions",rows:n,columns:o,first:5})}):null}function Sl({person:t,catalogue:e}){let n=s=>s.author_id.split("~")[0],r=s=>s!==t&&(n(s)===n(t)||tt(s)===tt(t)),o=e.people.
filter(r).sort((s,a)=>a.articles-s.articles);return o.length?f(T,{title:"Namesakes",caption:"They have a like name, but were taken for other people.",children:f(I,{name:"Namesakes",rows:o,columns:[...$r,
zr()],first:3})}):null}async function ua(t){let e=await rt(),n=e.people.find(c=>c.author_id===t);if(!n)return f(ct,{title:"This report has no such author",sought:t,children:oe(e)});let r=await Promise.
all(et.map(c=>J(`roles-${c}`))),[o,i]=[Ml(n),n.held.length>=n.articles],s=yr(n).slice(1),[a,u]=Qe(n.held,c=>c.year??void 0);return f(A,{children:[f(j,{title:tt(n),name:tt(n),trail:[f("a",{href:G("peop\
le"),children:"People"},"all"),"Author"],children:s.length>0&&`Also printed as ${s.join("; ")}`}),f(jt,{facts:[{name:"Articles",value:k(n.articles),meaning:"In this corpus."},M.funnel.length>0&&{name:"\
Citations",value:k(n.citations),meaning:sa},i&&a!=null&&{name:"Years",value:Kt(a,u)},i&&{name:"Co-authors",value:k(o.length)},n.pagerank!=null&&{name:"PageRank",value:k(n.pagerank,2),meaning:be.meaning}]}),
f("div",{class:"pair wide-first",children:[f("div",{class:"stack",children:[f($t,{articles:pe(n.held),all:n.articles}),f(Lr,{articles:n.held,all:n.articles})]}),f("div",{class:"stack",children:[et.map(
(c,l)=>c!=="area"&&f(Cl,{kind:c,standings:kt(r[l],"person",n.place)},c)),f(kl,{coauthors:o,isWhole:i}),f(Nl,{person:n,catalogue:e}),f(Sl,{person:n,catalogue:e})]})]})]})}var Al=8;function Pl(){return{caption:"Colours are areas.",legend:U("area").map(t=>[t.label,_e(t.cluster)]),colourOf:t=>_e(t.area)}}function El(t){let e=t.flatMap(s=>s.year??[]).sort((s,a)=>s-a),n=[...new Set(
Nn.map((s,a)=>Math.ceil(Bs(e,a/Nn.length)??0)))],r=n.map((s,a)=>Nn[Math.round(a*(Nn.length-1)/Math.max(n.length-1,1))]),o=[...n.slice(1).map(s=>s-1),e.at(-1)],i=n.map((s,a)=>[Kt(s,o[a]),r[a]]);return{
caption:"Colours are years of publication.",legend:e.length<t.length?[...i,["no year",vt]]:i,colourOf:({year:s})=>s==null?vt:r[n.findLastIndex(a=>a<=s)]}}function Tl(){let t={emerging:Rt,steady:vt,fading:rn};
return{caption:`Colours show each topic's growth. ${Tn}`,legend:Object.entries(t),colourOf:e=>t[Y("topic",e.topic)?.growth??"steady"]}}function Ol(t){let n=Mn(t.flatMap(o=>o.country??[]),o=>o.length,o=>o).
sort((o,i)=>i[1]-o[1]).slice(0,Al).map(([o],i)=>[o,nn[i]]),r=new Map(n);return{caption:"Colours show the country of the first author who has an address.",legend:[...n,["another country",te],["no addre\
ss",vt]],colourOf:({country:o})=>o?r.get(o)??te:vt}}function Il(){return{caption:"Colours show the portfolio.",legend:[[at?.name??"",Rt],["other records",vt]],colourOf:t=>t.in_portfolio?Rt:vt}}function ca(t){
return{...at&&{portfolio:Il},area:Pl,...t.some(e=>e.year!=null)&&{year:El},...U("topic").some(e=>e.growth)&&{growth:Tl},...t.some(e=>e.country)&&{country:Ol}}}function Rl(t){let e=+this._x.call(null,t),n=+this._y.call(null,t);return fa(this.cover(e,n),e,n,t)}function fa(t,e,n,r){if(isNaN(e)||isNaN(n))return t;var o,i=t._root,s={data:r},a=t._x0,u=t._y0,c=t._x1,
l=t._y1,d,m,h,y,_,g,p,b;if(!i)return t._root=s,t;for(;i.length;)if((_=e>=(d=(a+c)/2))?a=d:c=d,(g=n>=(m=(u+l)/2))?u=m:l=m,o=i,!(i=i[p=g<<1|_]))return o[p]=s,t;if(h=+t._x.call(null,i.data),y=+t._y.call(
null,i.data),e===h&&n===y)return s.next=i,o?o[p]=s:t._root=s,t;do o=o?o[p]=new Array(4):t._root=new Array(4),(_=e>=(d=(a+c)/2))?a=d:c=d,(g=n>=(m=(u+l)/2))?u=m:l=m;while((p=g<<1|_)===(b=(y>=m)<<1|h>=d));
return o[b]=i,o[p]=s,t}function Ll(t){Array.isArray(t)||(t=Array.from(t));let e=t.length,n=new Float64Array(e),r=new Float64Array(e),o=1/0,i=o,s=-o,a=s;for(let u=0,c,l,d;u<e;++u){if(isNaN(l=+this._x.call(
null,c=t[u]))||isNaN(d=+this._y.call(null,c))){n[u]=NaN;continue}n[u]=l,r[u]=d,l<o&&(o=l),l>s&&(s=l),d<i&&(i=d),d>a&&(a=d)}if(o>s||i>a)return this;this.cover(o,i).cover(s,a);for(let u=0;u<e;++u)fa(this,
n[u],r[u],t[u]);return this}function $l(t,e){if(isNaN(t=+t)||isNaN(e=+e))return this;var n=this._x0,r=this._y0,o=this._x1,i=this._y1;if(isNaN(n))o=(n=Math.floor(t))+1,i=(r=Math.floor(e))+1;else{for(var s=o-
n||1,a=this._root,u,c;n>t||t>=o||r>e||e>=i;)switch(c=(e<r)<<1|t<n,u=new Array(4),u[c]=a,a=u,s*=2,c){case 0:o=n+s,i=r+s;break;case 1:n=o-s,i=r+s;break;case 2:o=n+s,r=i-s;break;case 3:n=o-s,r=i-s;break}
this._root&&this._root.length&&(this._root=a)}return this._x0=n,this._y0=r,this._x1=o,this._y1=i,this}function zl(){var t=[];return this.visit(function(e){if(!e.length)do t.push(e.data);while(e=e.next)}),
t}function Fl(t){return arguments.length?this.cover(+t[0][0],+t[0][1]).cover(+t[1][0],+t[1][1]):isNaN(this._x0)?void 0:[[this._x0,this._y0],[this._x1,this._y1]]}function xt(t,e,n,r,o){this.node=t,this.
x0=e,this.y0=n,this.x1=r,this.y1=o}function Dl(t,e,n){var r,o=this._x0,i=this._y0,s,a,u,c,l=this._x1,d=this._y1,m=[],h=this._root,y,_;for(h&&m.push(new xt(h,o,i,l,d)),n==null?n=1/0:(o=t-n,i=e-n,l=t+n,
d=e+n,n*=n);y=m.pop();)if(!(!(h=y.node)||(s=y.x0)>l||(a=y.y0)>d||(u=y.x1)<o||(c=y.y1)<i))if(h.length){var g=(s+u)/2,p=(a+c)/2;m.push(new xt(h[3],g,p,u,c),new xt(h[2],s,p,g,c),new xt(h[1],g,a,u,p),new xt(
h[0],s,a,g,p)),(_=(e>=p)<<1|t>=g)&&(y=m[m.length-1],m[m.length-1]=m[m.length-1-_],m[m.length-1-_]=y)}else{var b=t-+this._x.call(null,h.data),v=e-+this._y.call(null,h.data),x=b*b+v*v;if(x<n){var E=Math.
sqrt(n=x);o=t-E,i=e-E,l=t+E,d=e+E,r=h.data}}return r}function Hl(t){if(isNaN(l=+this._x.call(null,t))||isNaN(d=+this._y.call(null,t)))return this;var e,n=this._root,r,o,i,s=this._x0,a=this._y0,u=this.
_x1,c=this._y1,l,d,m,h,y,_,g,p;if(!n)return this;if(n.length)for(;;){if((y=l>=(m=(s+u)/2))?s=m:u=m,(_=d>=(h=(a+c)/2))?a=h:c=h,e=n,!(n=n[g=_<<1|y]))return this;if(!n.length)break;(e[g+1&3]||e[g+2&3]||e[g+
3&3])&&(r=e,p=g)}for(;n.data!==t;)if(o=n,!(n=n.next))return this;return(i=n.next)&&delete n.next,o?(i?o.next=i:delete o.next,this):e?(i?e[g]=i:delete e[g],(n=e[0]||e[1]||e[2]||e[3])&&n===(e[3]||e[2]||
e[1]||e[0])&&!n.length&&(r?r[p]=n:this._root=n),this):(this._root=i,this)}function Gl(t){for(var e=0,n=t.length;e<n;++e)this.remove(t[e]);return this}function Vl(){return this._root}function Bl(){var t=0;
return this.visit(function(e){if(!e.length)do++t;while(e=e.next)}),t}function Wl(t){var e=[],n,r=this._root,o,i,s,a,u;for(r&&e.push(new xt(r,this._x0,this._y0,this._x1,this._y1));n=e.pop();)if(!t(r=n.
node,i=n.x0,s=n.y0,a=n.x1,u=n.y1)&&r.length){var c=(i+a)/2,l=(s+u)/2;(o=r[3])&&e.push(new xt(o,c,l,a,u)),(o=r[2])&&e.push(new xt(o,i,l,c,u)),(o=r[1])&&e.push(new xt(o,c,s,a,l)),(o=r[0])&&e.push(new xt(
o,i,s,c,l))}return this}function Kl(t){var e=[],n=[],r;for(this._root&&e.push(new xt(this._root,this._x0,this._y0,this._x1,this._y1));r=e.pop();){var o=r.node;if(o.length){var i,s=r.x0,a=r.y0,u=r.x1,c=r.
y1,l=(s+u)/2,d=(a+c)/2;(i=o[0])&&e.push(new xt(i,s,a,l,d)),(i=o[1])&&e.push(new xt(i,l,a,u,d)),(i=o[2])&&e.push(new xt(i,s,d,l,c)),(i=o[3])&&e.push(new xt(i,l,d,u,c))}n.push(r)}for(;r=n.pop();)t(r.node,
r.x0,r.y0,r.x1,r.y1);return this}function jl(t){return t[0]}function Ul(t){return arguments.length?(this._x=t,this):this._x}function ql(t){return t[1]}function Yl(t){return arguments.length?(this._y=t,
this):this._y}function cn(t,e,n){var r=new Jo(e??jl,n??ql,NaN,NaN,NaN,NaN);return t==null?r:r.addAll(t)}function Jo(t,e,n,r,o,i){this._x=t,this._y=e,this._x0=n,this._y0=r,this._x1=o,this._y1=i,this._root=
void 0}function la(t){for(var e={data:t.data},n=e;t=t.next;)n=n.next={data:t.data};return e}var Ct=cn.prototype=Jo.prototype;Ct.copy=function(){var t=new Jo(this._x,this._y,this._x0,this._y0,this._x1,
this._y1),e=this._root,n,r;if(!e)return t;if(!e.length)return t._root=la(e),t;for(n=[{source:e,target:t._root=new Array(4)}];e=n.pop();)for(var o=0;o<4;++o)(r=e.source[o])&&(r.length?n.push({source:r,
target:e.target[o]=new Array(4)}):e.target[o]=la(r));return t};Ct.add=Rl;Ct.addAll=Ll;Ct.cover=$l;Ct.data=zl;Ct.extent=Fl;Ct.find=Dl;Ct.remove=Hl;Ct.removeAll=Gl;Ct.root=Vl;Ct.size=Bl;Ct.visit=Wl;Ct.visitAfter=
Kl;Ct.x=Ul;Ct.y=Yl;var Zo="http://www.w3.org/1999/xhtml",ha={svg:"http://www.w3.org/2000/svg",xhtml:Zo,xlink:"http://www.w3.org/1999/xlink",xml:"http://www.w3.org/XML/1998/namespace",xmlns:"http://www.w3.org/2000/xmlns/"};
function In(t){var e=t+="",n=e.indexOf(":");return n>=0&&(e=t.slice(0,n))!=="xmlns"&&(t=t.slice(n+1)),ha.hasOwnProperty(e)?{space:ha[e],local:t}:t}function Xl(t){return function(){var e=this.ownerDocument,
n=this.namespaceURI;return n===Zo&&e.documentElement.namespaceURI===Zo?e.createElement(t):e.createElementNS(n,t)}}function Ql(t){return function(){return this.ownerDocument.createElementNS(t.space,t.local)}}
function ma(t){var e=In(t);return(e.local?Ql:Xl)(e)}function Jl(){}function Dr(t){return t==null?Jl:function(){return this.querySelector(t)}}function Zl(t){typeof t!="function"&&(t=Dr(t));for(var e=this.
_groups,n=e.length,r=new Array(n),o=0;o<n;++o)for(var i=e[o],s=i.length,a=r[o]=new Array(s),u,c,l=0;l<s;++l)(u=i[l])&&(c=t.call(u,u.__data__,l,i))&&("__data__"in u&&(c.__data__=u.__data__),a[l]=c);return new Et(
r,this._parents)}function tf(t){return t==null?[]:Array.isArray(t)?t:Array.from(t)}function ef(){return[]}function ei(t){return t==null?ef:function(){return this.querySelectorAll(t)}}function nf(t){return function(){
return tf(t.apply(this,arguments))}}function rf(t){typeof t=="function"?t=nf(t):t=ei(t);for(var e=this._groups,n=e.length,r=[],o=[],i=0;i<n;++i)for(var s=e[i],a=s.length,u,c=0;c<a;++c)(u=s[c])&&(r.push(
t.call(u,u.__data__,c,s)),o.push(u));return new Et(r,o)}function ni(t){return function(){return this.matches(t)}}function da(t){return function(e){return e.matches(t)}}var of=Array.prototype.find;function sf(t){
return function(){return of.call(this.children,t)}}function af(){return this.firstElementChild}function uf(t){return this.select(t==null?af:sf(typeof t=="function"?t:da(t)))}var cf=Array.prototype.filter;
function lf(){return Array.from(this.children)}function ff(t){return function(){return cf.call(this.children,t)}}function hf(t){return this.selectAll(t==null?lf:ff(typeof t=="function"?t:da(t)))}function mf(t){
typeof t!="function"&&(t=ni(t));for(var e=this._groups,n=e.length,r=new Array(n),o=0;o<n;++o)for(var i=e[o],s=i.length,a=r[o]=[],u,c=0;c<s;++c)(u=i[c])&&t.call(u,u.__data__,c,i)&&a.push(u);return new Et(
r,this._parents)}function pa(t){return new Array(t.length)}function df(){return new Et(this._enter||this._groups.map(pa),this._parents)}function Fr(t,e){this.ownerDocument=t.ownerDocument,this.namespaceURI=
t.namespaceURI,this._next=null,this._parent=t,this.__data__=e}Fr.prototype={constructor:Fr,appendChild:function(t){return this._parent.insertBefore(t,this._next)},insertBefore:function(t,e){return this.
_parent.insertBefore(t,e)},querySelector:function(t){return this._parent.querySelector(t)},querySelectorAll:function(t){return this._parent.querySelectorAll(t)}};function pf(t){return function(){return t}}
function gf(t,e,n,r,o,i){for(var s=0,a,u=e.length,c=i.length;s<c;++s)(a=e[s])?(a.__data__=i[s],r[s]=a):n[s]=new Fr(t,i[s]);for(;s<u;++s)(a=e[s])&&(o[s]=a)}function _f(t,e,n,r,o,i,s){var a,u,c=new Map,
l=e.length,d=i.length,m=new Array(l),h;for(a=0;a<l;++a)(u=e[a])&&(m[a]=h=s.call(u,u.__data__,a,e)+"",c.has(h)?o[a]=u:c.set(h,u));for(a=0;a<d;++a)h=s.call(t,i[a],a,i)+"",(u=c.get(h))?(r[a]=u,u.__data__=
i[a],c.delete(h)):n[a]=new Fr(t,i[a]);for(a=0;a<l;++a)(u=e[a])&&c.get(m[a])===u&&(o[a]=u)}function yf(t){return t.__data__}function wf(t,e){if(!arguments.length)return Array.from(this,yf);var n=e?_f:gf,
r=this._parents,o=this._groups;typeof t!="function"&&(t=pf(t));for(var i=o.length,s=new Array(i),a=new Array(i),u=new Array(i),c=0;c<i;++c){var l=r[c],d=o[c],m=d.length,h=bf(t.call(l,l&&l.__data__,c,r)),
y=h.length,_=a[c]=new Array(y),g=s[c]=new Array(y),p=u[c]=new Array(m);n(l,d,_,g,p,h,e);for(var b=0,v=0,x,E;b<y;++b)if(x=_[b]){for(b>=v&&(v=b+1);!(E=g[v])&&++v<y;);x._next=E||null}}return s=new Et(s,r),
s._enter=a,s._exit=u,s}function bf(t){return typeof t=="object"&&"length"in t?t:Array.from(t)}function vf(){return new Et(this._exit||this._groups.map(pa),this._parents)}function xf(t,e,n){var r=this.
enter(),o=this,i=this.exit();return typeof t=="function"?(r=t(r),r&&(r=r.selection())):r=r.append(t+""),e!=null&&(o=e(o),o&&(o=o.selection())),n==null?i.remove():n(i),r&&o?r.merge(o).order():o}function Cf(t){
for(var e=t.selection?t.selection():t,n=this._groups,r=e._groups,o=n.length,i=r.length,s=Math.min(o,i),a=new Array(o),u=0;u<s;++u)for(var c=n[u],l=r[u],d=c.length,m=a[u]=new Array(d),h,y=0;y<d;++y)(h=
c[y]||l[y])&&(m[y]=h);for(;u<o;++u)a[u]=n[u];return new Et(a,this._parents)}function Mf(){for(var t=this._groups,e=-1,n=t.length;++e<n;)for(var r=t[e],o=r.length-1,i=r[o],s;--o>=0;)(s=r[o])&&(i&&s.compareDocumentPosition(
i)^4&&i.parentNode.insertBefore(s,i),i=s);return this}function kf(t){t||(t=Nf);function e(d,m){return d&&m?t(d.__data__,m.__data__):!d-!m}for(var n=this._groups,r=n.length,o=new Array(r),i=0;i<r;++i){
for(var s=n[i],a=s.length,u=o[i]=new Array(a),c,l=0;l<a;++l)(c=s[l])&&(u[l]=c);u.sort(e)}return new Et(o,this._parents).order()}function Nf(t,e){return t<e?-1:t>e?1:t>=e?0:NaN}function Sf(){var t=arguments[0];
return arguments[0]=this,t.apply(null,arguments),this}function Af(){return Array.from(this)}function Pf(){for(var t=this._groups,e=0,n=t.length;e<n;++e)for(var r=t[e],o=0,i=r.length;o<i;++o){var s=r[o];
if(s)return s}return null}function Ef(){let t=0;for(let e of this)++t;return t}function Tf(){return!this.node()}function Of(t){for(var e=this._groups,n=0,r=e.length;n<r;++n)for(var o=e[n],i=0,s=o.length,
a;i<s;++i)(a=o[i])&&t.call(a,a.__data__,i,o);return this}function If(t){return function(){this.removeAttribute(t)}}function Rf(t){return function(){this.removeAttributeNS(t.space,t.local)}}function Lf(t,e){
return function(){this.setAttribute(t,e)}}function $f(t,e){return function(){this.setAttributeNS(t.space,t.local,e)}}function zf(t,e){return function(){var n=e.apply(this,arguments);n==null?this.removeAttribute(
t):this.setAttribute(t,n)}}function Ff(t,e){return function(){var n=e.apply(this,arguments);n==null?this.removeAttributeNS(t.space,t.local):this.setAttributeNS(t.space,t.local,n)}}function Df(t,e){var n=In(
t);if(arguments.length<2){var r=this.node();return n.local?r.getAttributeNS(n.space,n.local):r.getAttribute(n)}return this.each((e==null?n.local?Rf:If:typeof e=="function"?n.local?Ff:zf:n.local?$f:Lf)(
n,e))}function ga(t){return t.ownerDocument&&t.ownerDocument.defaultView||t.document&&t||t.defaultView}function Hf(t){return function(){this.style.removeProperty(t)}}function Gf(t,e,n){return function(){
this.style.setProperty(t,e,n)}}function Vf(t,e,n){return function(){var r=e.apply(this,arguments);r==null?this.style.removeProperty(t):this.style.setProperty(t,r,n)}}function Bf(t,e,n){return arguments.
length>1?this.each((e==null?Hf:typeof e=="function"?Vf:Gf)(t,e,n??"")):ze(this.node(),t)}function ze(t,e){return t.style.getPropertyValue(e)||ga(t).getComputedStyle(t,null).getPropertyValue(e)}function Wf(t){
return function(){delete this[t]}}function Kf(t,e){return function(){this[t]=e}}function jf(t,e){return function(){var n=e.apply(this,arguments);n==null?delete this[t]:this[t]=n}}function Uf(t,e){return arguments.
length>1?this.each((e==null?Wf:typeof e=="function"?jf:Kf)(t,e)):this.node()[t]}function _a(t){return t.trim().split(/^|\s+/)}function ri(t){return t.classList||new ya(t)}function ya(t){this._node=t,this.
_names=_a(t.getAttribute("class")||"")}ya.prototype={add:function(t){var e=this._names.indexOf(t);e<0&&(this._names.push(t),this._node.setAttribute("class",this._names.join(" ")))},remove:function(t){
var e=this._names.indexOf(t);e>=0&&(this._names.splice(e,1),this._node.setAttribute("class",this._names.join(" ")))},contains:function(t){return this._names.indexOf(t)>=0}};function wa(t,e){for(var n=ri(
t),r=-1,o=e.length;++r<o;)n.add(e[r])}function ba(t,e){for(var n=ri(t),r=-1,o=e.length;++r<o;)n.remove(e[r])}function qf(t){return function(){wa(this,t)}}function Yf(t){return function(){ba(this,t)}}function Xf(t,e){
return function(){(e.apply(this,arguments)?wa:ba)(this,t)}}function Qf(t,e){var n=_a(t+"");if(arguments.length<2){for(var r=ri(this.node()),o=-1,i=n.length;++o<i;)if(!r.contains(n[o]))return!1;return!0}
return this.each((typeof e=="function"?Xf:e?qf:Yf)(n,e))}function Jf(){this.textContent=""}function Zf(t){return function(){this.textContent=t}}function th(t){return function(){var e=t.apply(this,arguments);
this.textContent=e??""}}function eh(t){return arguments.length?this.each(t==null?Jf:(typeof t=="function"?th:Zf)(t)):this.node().textContent}function nh(){this.innerHTML=""}function rh(t){return function(){
this.innerHTML=t}}function oh(t){return function(){var e=t.apply(this,arguments);this.innerHTML=e??""}}function ih(t){return arguments.length?this.each(t==null?nh:(typeof t=="function"?oh:rh)(t)):this.
node().innerHTML}function sh(){this.nextSibling&&this.parentNode.appendChild(this)}function ah(){return this.each(sh)}function uh(){this.previousSibling&&this.parentNode.insertBefore(this,this.parentNode.
firstChild)}function ch(){return this.each(uh)}function lh(t){var e=typeof t=="function"?t:ma(t);return this.select(function(){return this.appendChild(e.apply(this,arguments))})}function fh(){return null}
function hh(t,e){var n=typeof t=="function"?t:ma(t),r=e==null?fh:typeof e=="function"?e:Dr(e);return this.select(function(){return this.insertBefore(n.apply(this,arguments),r.apply(this,arguments)||null)})}
function mh(){var t=this.parentNode;t&&t.removeChild(this)}function dh(){return this.each(mh)}function ph(){var t=this.cloneNode(!1),e=this.parentNode;return e?e.insertBefore(t,this.nextSibling):t}function gh(){
var t=this.cloneNode(!0),e=this.parentNode;return e?e.insertBefore(t,this.nextSibling):t}function _h(t){return this.select(t?gh:ph)}function yh(t){return arguments.length?this.property("__data__",t):this.
node().__data__}function wh(t){return function(e){t.call(this,e,this.__data__)}}function bh(t){return t.trim().split(/^|\s+/).map(function(e){var n="",r=e.indexOf(".");return r>=0&&(n=e.slice(r+1),e=e.
slice(0,r)),{type:e,name:n}})}function vh(t){return function(){var e=this.__on;if(e){for(var n=0,r=-1,o=e.length,i;n<o;++n)i=e[n],(!t.type||i.type===t.type)&&i.name===t.name?this.removeEventListener(i.
type,i.listener,i.options):e[++r]=i;++r?e.length=r:delete this.__on}}}function xh(t,e,n){return function(){var r=this.__on,o,i=wh(e);if(r){for(var s=0,a=r.length;s<a;++s)if((o=r[s]).type===t.type&&o.name===
t.name){this.removeEventListener(o.type,o.listener,o.options),this.addEventListener(o.type,o.listener=i,o.options=n),o.value=e;return}}this.addEventListener(t.type,i,n),o={type:t.type,name:t.name,value:e,
listener:i,options:n},r?r.push(o):this.__on=[o]}}function Ch(t,e,n){var r=bh(t+""),o,i=r.length,s;if(arguments.length<2){var a=this.node().__on;if(a){for(var u=0,c=a.length,l;u<c;++u)for(o=0,l=a[u];o<
i;++o)if((s=r[o]).type===l.type&&s.name===l.name)return l.value}return}for(a=e?xh:vh,o=0;o<i;++o)this.each(a(r[o],e,n));return this}function va(t,e,n){var r=ga(t),o=r.CustomEvent;typeof o=="function"?
o=new o(e,n):(o=r.document.createEvent("Event"),n?(o.initEvent(e,n.bubbles,n.cancelable),o.detail=n.detail):o.initEvent(e,!1,!1)),t.dispatchEvent(o)}function Mh(t,e){return function(){return va(this,t,
e)}}function kh(t,e){return function(){return va(this,t,e.apply(this,arguments))}}function Nh(t,e){return this.each((typeof e=="function"?kh:Mh)(t,e))}function*Sh(){for(var t=this._groups,e=0,n=t.length;e<
n;++e)for(var r=t[e],o=0,i=r.length,s;o<i;++o)(s=r[o])&&(yield s)}var xa=[null];function Et(t,e){this._groups=t,this._parents=e}function Fe(){return new Et([[document.documentElement]],xa)}function Ah(){
return this}Et.prototype=Fe.prototype={constructor:Et,select:Zl,selectAll:rf,selectChild:uf,selectChildren:hf,filter:mf,data:wf,enter:df,exit:vf,join:xf,merge:Cf,selection:Ah,order:Mf,sort:kf,call:Sf,
nodes:Af,node:Pf,size:Ef,empty:Tf,each:Of,attr:Df,style:Bf,property:Uf,classed:Qf,text:eh,html:ih,raise:ah,lower:ch,append:lh,insert:hh,remove:dh,clone:_h,datum:yh,on:Ch,dispatch:Nh,[Symbol.iterator]:Sh};
function wt(t){return typeof t=="string"?new Et([[document.querySelector(t)]],[document.documentElement]):new Et([[t]],xa)}var Ph=0;function Eh(){return new ti}function ti(){this._="@"+(++Ph).toString(36)}ti.prototype=Eh.prototype={constructor:ti,get:function(t){for(var e=this._;!(e in t);)if(!(t=t.parentNode))return;return t[e]},
set:function(t,e){return t[this._]=e},remove:function(t){return this._ in t&&delete t[this._]},toString:function(){return this._}};function Th(t){let e;for(;e=t.sourceEvent;)t=e;return t}function ie(t,e){
if(t=Th(t),e===void 0&&(e=t.currentTarget),e){var n=e.ownerSVGElement||e;if(n.createSVGPoint){var r=n.createSVGPoint();return r.x=t.clientX,r.y=t.clientY,r=r.matrixTransform(e.getScreenCTM().inverse()),
[r.x,r.y]}if(e.getBoundingClientRect){var o=e.getBoundingClientRect();return[t.clientX-o.left-e.clientLeft,t.clientY-o.top-e.clientTop]}}return[t.pageX,t.pageY]}var Oh={value:()=>{}};function De(){for(var t=0,e=arguments.length,n={},r;t<e;++t){if(!(r=arguments[t]+"")||r in n||/[\s.]/.test(r))throw new Error("illegal type: "+r);n[r]=[]}return new Hr(n)}function Hr(t){
this._=t}function Ih(t,e){return t.trim().split(/^|\s+/).map(function(n){var r="",o=n.indexOf(".");if(o>=0&&(r=n.slice(o+1),n=n.slice(0,o)),n&&!e.hasOwnProperty(n))throw new Error("unknown type: "+n);
return{type:n,name:r}})}Hr.prototype=De.prototype={constructor:Hr,on:function(t,e){var n=this._,r=Ih(t+"",n),o,i=-1,s=r.length;if(arguments.length<2){for(;++i<s;)if((o=(t=r[i]).type)&&(o=Rh(n[o],t.name)))
return o;return}if(e!=null&&typeof e!="function")throw new Error("invalid callback: "+e);for(;++i<s;)if(o=(t=r[i]).type)n[o]=Ca(n[o],t.name,e);else if(e==null)for(o in n)n[o]=Ca(n[o],t.name,null);return this},
copy:function(){var t={},e=this._;for(var n in e)t[n]=e[n].slice();return new Hr(t)},call:function(t,e){if((o=arguments.length-2)>0)for(var n=new Array(o),r=0,o,i;r<o;++r)n[r]=arguments[r+2];if(!this.
_.hasOwnProperty(t))throw new Error("unknown type: "+t);for(i=this._[t],r=0,o=i.length;r<o;++r)i[r].value.apply(e,n)},apply:function(t,e,n){if(!this._.hasOwnProperty(t))throw new Error("unknown type: "+
t);for(var r=this._[t],o=0,i=r.length;o<i;++o)r[o].value.apply(e,n)}};function Rh(t,e){for(var n=0,r=t.length,o;n<r;++n)if((o=t[n]).name===e)return o.value}function Ca(t,e,n){for(var r=0,o=t.length;r<
o;++r)if(t[r].name===e){t[r]=Oh,t=t.slice(0,r).concat(t.slice(r+1));break}return n!=null&&t.push({name:e,value:n}),t}var oi={capture:!0,passive:!1};function ii(t){t.preventDefault(),t.stopImmediatePropagation()}function Ma(t){var e=t.document.documentElement,n=wt(t).on("dragstart.drag",ii,oi);"onselectstart"in e?n.on("selectstart.drag",ii,oi):(e.
__noselect=e.style.MozUserSelect,e.style.MozUserSelect="none")}function ka(t,e){var n=t.document.documentElement,r=wt(t).on("dragstart.drag",null);e&&(r.on("click.drag",ii,oi),setTimeout(function(){r.
on("click.drag",null)},0)),"onselectstart"in n?r.on("selectstart.drag",null):(n.style.MozUserSelect=n.__noselect,delete n.__noselect)}function Lh(t,{sourceEvent:e,subject:n,target:r,identifier:o,active:i,x:s,y:a,dx:u,dy:c,dispatch:l}){Object.defineProperties(this,{type:{value:t,enumerable:!0,configurable:!0},sourceEvent:{value:e,enumerable:!0,
configurable:!0},subject:{value:n,enumerable:!0,configurable:!0},target:{value:r,enumerable:!0,configurable:!0},identifier:{value:o,enumerable:!0,configurable:!0},active:{value:i,enumerable:!0,configurable:!0},
x:{value:s,enumerable:!0,configurable:!0},y:{value:a,enumerable:!0,configurable:!0},dx:{value:u,enumerable:!0,configurable:!0},dy:{value:c,enumerable:!0,configurable:!0},_:{value:l}})}Lh.prototype.on=
function(){var t=this._.on.apply(this._,arguments);return t===this._?this:t};function mn(t,e,n){t.prototype=e.prototype=n,n.constructor=t}function $n(t,e){var n=Object.create(t.prototype);for(var r in e)n[r]=e[r];return n}function ve(){}var Be=.7,hn=1/Be,ln="\\s*([+-]?\\d+)\\s*",
Rn="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)\\s*",Ut="\\s*([+-]?(?:\\d*\\.)?\\d+(?:[eE][+-]?\\d+)?)%\\s*",$h=/^#([0-9a-f]{3,8})$/,zh=new RegExp(`^rgb\\(${ln},${ln},${ln}\\)$`),Fh=new RegExp(`^rgb\
\\(${Ut},${Ut},${Ut}\\)$`),Dh=new RegExp(`^rgba\\(${ln},${ln},${ln},${Rn}\\)$`),Hh=new RegExp(`^rgba\\(${Ut},${Ut},${Ut},${Rn}\\)$`),Gh=new RegExp(`^hsl\\(${Rn},${Ut},${Ut}\\)$`),Vh=new RegExp(`^hsla\\\
(${Rn},${Ut},${Ut},${Rn}\\)$`),Na={aliceblue:15792383,antiquewhite:16444375,aqua:65535,aquamarine:8388564,azure:15794175,beige:16119260,bisque:16770244,black:0,blanchedalmond:16772045,blue:255,blueviolet:9055202,
brown:10824234,burlywood:14596231,cadetblue:6266528,chartreuse:8388352,chocolate:13789470,coral:16744272,cornflowerblue:6591981,cornsilk:16775388,crimson:14423100,cyan:65535,darkblue:139,darkcyan:35723,
darkgoldenrod:12092939,darkgray:11119017,darkgreen:25600,darkgrey:11119017,darkkhaki:12433259,darkmagenta:9109643,darkolivegreen:5597999,darkorange:16747520,darkorchid:10040012,darkred:9109504,darksalmon:15308410,
darkseagreen:9419919,darkslateblue:4734347,darkslategray:3100495,darkslategrey:3100495,darkturquoise:52945,darkviolet:9699539,deeppink:16716947,deepskyblue:49151,dimgray:6908265,dimgrey:6908265,dodgerblue:2003199,
firebrick:11674146,floralwhite:16775920,forestgreen:2263842,fuchsia:16711935,gainsboro:14474460,ghostwhite:16316671,gold:16766720,goldenrod:14329120,gray:8421504,green:32768,greenyellow:11403055,grey:8421504,
honeydew:15794160,hotpink:16738740,indianred:13458524,indigo:4915330,ivory:16777200,khaki:15787660,lavender:15132410,lavenderblush:16773365,lawngreen:8190976,lemonchiffon:16775885,lightblue:11393254,lightcoral:15761536,
lightcyan:14745599,lightgoldenrodyellow:16448210,lightgray:13882323,lightgreen:9498256,lightgrey:13882323,lightpink:16758465,lightsalmon:16752762,lightseagreen:2142890,lightskyblue:8900346,lightslategray:7833753,
lightslategrey:7833753,lightsteelblue:11584734,lightyellow:16777184,lime:65280,limegreen:3329330,linen:16445670,magenta:16711935,maroon:8388608,mediumaquamarine:6737322,mediumblue:205,mediumorchid:12211667,
mediumpurple:9662683,mediumseagreen:3978097,mediumslateblue:8087790,mediumspringgreen:64154,mediumturquoise:4772300,mediumvioletred:13047173,midnightblue:1644912,mintcream:16121850,mistyrose:16770273,
moccasin:16770229,navajowhite:16768685,navy:128,oldlace:16643558,olive:8421376,olivedrab:7048739,orange:16753920,orangered:16729344,orchid:14315734,palegoldenrod:15657130,palegreen:10025880,paleturquoise:11529966,
palevioletred:14381203,papayawhip:16773077,peachpuff:16767673,peru:13468991,pink:16761035,plum:14524637,powderblue:11591910,purple:8388736,rebeccapurple:6697881,red:16711680,rosybrown:12357519,royalblue:4286945,
saddlebrown:9127187,salmon:16416882,sandybrown:16032864,seagreen:3050327,seashell:16774638,sienna:10506797,silver:12632256,skyblue:8900331,slateblue:6970061,slategray:7372944,slategrey:7372944,snow:16775930,
springgreen:65407,steelblue:4620980,tan:13808780,teal:32896,thistle:14204888,tomato:16737095,turquoise:4251856,violet:15631086,wheat:16113331,white:16777215,whitesmoke:16119285,yellow:16776960,yellowgreen:10145074};
mn(ve,We,{copy(t){return Object.assign(new this.constructor,this,t)},displayable(){return this.rgb().displayable()},hex:Sa,formatHex:Sa,formatHex8:Bh,formatHsl:Wh,formatRgb:Aa,toString:Aa});function Sa(){
return this.rgb().formatHex()}function Bh(){return this.rgb().formatHex8()}function Wh(){return za(this).formatHsl()}function Aa(){return this.rgb().formatRgb()}function We(t){var e,n;return t=(t+"").
trim().toLowerCase(),(e=$h.exec(t))?(n=e[1].length,e=parseInt(e[1],16),n===6?Pa(e):n===3?new mt(e>>8&15|e>>4&240,e>>4&15|e&240,(e&15)<<4|e&15,1):n===8?Gr(e>>24&255,e>>16&255,e>>8&255,(e&255)/255):n===
4?Gr(e>>12&15|e>>8&240,e>>8&15|e>>4&240,e>>4&15|e&240,((e&15)<<4|e&15)/255):null):(e=zh.exec(t))?new mt(e[1],e[2],e[3],1):(e=Fh.exec(t))?new mt(e[1]*255/100,e[2]*255/100,e[3]*255/100,1):(e=Dh.exec(t))?
Gr(e[1],e[2],e[3],e[4]):(e=Hh.exec(t))?Gr(e[1]*255/100,e[2]*255/100,e[3]*255/100,e[4]):(e=Gh.exec(t))?Oa(e[1],e[2]/100,e[3]/100,1):(e=Vh.exec(t))?Oa(e[1],e[2]/100,e[3]/100,e[4]):Na.hasOwnProperty(t)?Pa(
Na[t]):t==="transparent"?new mt(NaN,NaN,NaN,0):null}function Pa(t){return new mt(t>>16&255,t>>8&255,t&255,1)}function Gr(t,e,n,r){return r<=0&&(t=e=n=NaN),new mt(t,e,n,r)}function fi(t){return t instanceof
ve||(t=We(t)),t?(t=t.rgb(),new mt(t.r,t.g,t.b,t.opacity)):new mt}function zn(t,e,n,r){return arguments.length===1?fi(t):new mt(t,e,n,r??1)}function mt(t,e,n,r){this.r=+t,this.g=+e,this.b=+n,this.opacity=
+r}mn(mt,zn,$n(ve,{brighter(t){return t=t==null?hn:Math.pow(hn,t),new mt(this.r*t,this.g*t,this.b*t,this.opacity)},darker(t){return t=t==null?Be:Math.pow(Be,t),new mt(this.r*t,this.g*t,this.b*t,this.opacity)},
rgb(){return this},clamp(){return new mt(Ge(this.r),Ge(this.g),Ge(this.b),Br(this.opacity))},displayable(){return-.5<=this.r&&this.r<255.5&&-.5<=this.g&&this.g<255.5&&-.5<=this.b&&this.b<255.5&&0<=this.
opacity&&this.opacity<=1},hex:Ea,formatHex:Ea,formatHex8:Kh,formatRgb:Ta,toString:Ta}));function Ea(){return`#${He(this.r)}${He(this.g)}${He(this.b)}`}function Kh(){return`#${He(this.r)}${He(this.g)}${He(
this.b)}${He((isNaN(this.opacity)?1:this.opacity)*255)}`}function Ta(){let t=Br(this.opacity);return`${t===1?"rgb(":"rgba("}${Ge(this.r)}, ${Ge(this.g)}, ${Ge(this.b)}${t===1?")":`, ${t})`}`}function Br(t){
return isNaN(t)?1:Math.max(0,Math.min(1,t))}function Ge(t){return Math.max(0,Math.min(255,Math.round(t)||0))}function He(t){return t=Ge(t),(t<16?"0":"")+t.toString(16)}function Oa(t,e,n,r){return r<=0?
t=e=n=NaN:n<=0||n>=1?t=e=NaN:e<=0&&(t=NaN),new Ht(t,e,n,r)}function za(t){if(t instanceof Ht)return new Ht(t.h,t.s,t.l,t.opacity);if(t instanceof ve||(t=We(t)),!t)return new Ht;if(t instanceof Ht)return t;
t=t.rgb();var e=t.r/255,n=t.g/255,r=t.b/255,o=Math.min(e,n,r),i=Math.max(e,n,r),s=NaN,a=i-o,u=(i+o)/2;return a?(e===i?s=(n-r)/a+(n<r)*6:n===i?s=(r-e)/a+2:s=(e-n)/a+4,a/=u<.5?i+o:2-i-o,s*=60):a=u>0&&u<
1?0:s,new Ht(s,a,u,t.opacity)}function Kr(t,e,n,r){return arguments.length===1?za(t):new Ht(t,e,n,r??1)}function Ht(t,e,n,r){this.h=+t,this.s=+e,this.l=+n,this.opacity=+r}mn(Ht,Kr,$n(ve,{brighter(t){return t=
t==null?hn:Math.pow(hn,t),new Ht(this.h,this.s,this.l*t,this.opacity)},darker(t){return t=t==null?Be:Math.pow(Be,t),new Ht(this.h,this.s,this.l*t,this.opacity)},rgb(){var t=this.h%360+(this.h<0)*360,e=isNaN(
t)||isNaN(this.s)?0:this.s,n=this.l,r=n+(n<.5?n:1-n)*e,o=2*n-r;return new mt(si(t>=240?t-240:t+120,o,r),si(t,o,r),si(t<120?t+240:t-120,o,r),this.opacity)},clamp(){return new Ht(Ia(this.h),Vr(this.s),Vr(
this.l),Br(this.opacity))},displayable(){return(0<=this.s&&this.s<=1||isNaN(this.s))&&0<=this.l&&this.l<=1&&0<=this.opacity&&this.opacity<=1},formatHsl(){let t=Br(this.opacity);return`${t===1?"hsl(":"\
hsla("}${Ia(this.h)}, ${Vr(this.s)*100}%, ${Vr(this.l)*100}%${t===1?")":`, ${t})`}`}}));function Ia(t){return t=(t||0)%360,t<0?t+360:t}function Vr(t){return Math.max(0,Math.min(1,t||0))}function si(t,e,n){
return(t<60?e+(n-e)*t/60:t<180?n:t<240?e+(n-e)*(240-t)/60:e)*255}var Fa=Math.PI/180,Da=180/Math.PI,Wr=18,Ha=.96422,Ga=1,Va=.82521,Ba=4/29,fn=6/29,Wa=3*fn*fn,jh=fn*fn*fn;function Ka(t){if(t instanceof qt)
return new qt(t.l,t.a,t.b,t.opacity);if(t instanceof se)return Ua(t);t instanceof mt||(t=fi(t));var e=li(t.r),n=li(t.g),r=li(t.b),o=ai((.2225045*e+.7168786*n+.0606169*r)/Ga),i,s;return e===n&&n===r?i=
s=o:(i=ai((.4360747*e+.3850649*n+.1430804*r)/Ha),s=ai((.0139322*e+.0971045*n+.7141733*r)/Va)),new qt(116*o-16,500*(i-o),200*(o-s),t.opacity)}function ja(t,e,n,r){return arguments.length===1?Ka(t):new qt(t,e,n,r??1)}function qt(t,e,n,r){this.l=+t,this.a=+e,this.b=+n,this.opacity=+r}mn(qt,ja,$n(ve,{brighter(t){return new qt(this.l+Wr*(t??1),
this.a,this.b,this.opacity)},darker(t){return new qt(this.l-Wr*(t??1),this.a,this.b,this.opacity)},rgb(){var t=(this.l+16)/116,e=isNaN(this.a)?t:t+this.a/500,n=isNaN(this.b)?t:t-this.b/200;return e=Ha*
ui(e),t=Ga*ui(t),n=Va*ui(n),new mt(ci(3.1338561*e-1.6168667*t-.4906146*n),ci(-.9787684*e+1.9161415*t+.033454*n),ci(.0719453*e-.2289914*t+1.4052427*n),this.opacity)}}));function ai(t){return t>jh?Math.
pow(t,1/3):t/Wa+Ba}function ui(t){return t>fn?t*t*t:Wa*(t-Ba)}function ci(t){return 255*(t<=.0031308?12.92*t:1.055*Math.pow(t,1/2.4)-.055)}function li(t){return(t/=255)<=.04045?t/12.92:Math.pow((t+.055)/
1.055,2.4)}function Uh(t){if(t instanceof se)return new se(t.h,t.c,t.l,t.opacity);if(t instanceof qt||(t=Ka(t)),t.a===0&&t.b===0)return new se(NaN,0<t.l&&t.l<100?0:NaN,t.l,t.opacity);var e=Math.atan2(
t.b,t.a)*Da;return new se(e<0?e+360:e,Math.sqrt(t.a*t.a+t.b*t.b),t.l,t.opacity)}function jr(t,e,n,r){return arguments.length===1?Uh(t):new se(t,e,n,r??1)}function se(t,e,n,r){this.h=+t,this.c=+e,this.l=+n,this.opacity=+r}function Ua(t){if(isNaN(t.h))return new qt(t.l,0,0,t.opacity);
var e=t.h*Fa;return new qt(t.l,Math.cos(e)*t.c,Math.sin(e)*t.c,t.opacity)}mn(se,jr,$n(ve,{brighter(t){return new se(this.h,this.c,this.l+Wr*(t??1),this.opacity)},darker(t){return new se(this.h,this.c,
this.l-Wr*(t??1),this.opacity)},rgb(){return Ua(this).rgb()}}));var qa=-.14861,hi=1.78277,mi=-.29227,Ur=-.90649,Ln=1.97294,Ra=Ln*Ur,La=Ln*hi,$a=hi*mi-Ur*qa;function qh(t){if(t instanceof Ve)return new Ve(
t.h,t.s,t.l,t.opacity);t instanceof mt||(t=fi(t));var e=t.r/255,n=t.g/255,r=t.b/255,o=($a*r+Ra*e-La*n)/($a+Ra-La),i=r-o,s=(Ln*(n-o)-mi*i)/Ur,a=Math.sqrt(s*s+i*i)/(Ln*o*(1-o)),u=a?Math.atan2(s,i)*Da-120:
NaN;return new Ve(u<0?u+360:u,a,o,t.opacity)}function qr(t,e,n,r){return arguments.length===1?qh(t):new Ve(t,e,n,r??1)}function Ve(t,e,n,r){this.h=+t,this.s=+e,this.l=+n,this.opacity=+r}mn(Ve,qr,$n(ve,
{brighter(t){return t=t==null?hn:Math.pow(hn,t),new Ve(this.h,this.s,this.l*t,this.opacity)},darker(t){return t=t==null?Be:Math.pow(Be,t),new Ve(this.h,this.s,this.l*t,this.opacity)},rgb(){var t=isNaN(
this.h)?0:(this.h+120)*Fa,e=+this.l,n=isNaN(this.s)?0:this.s*e*(1-e),r=Math.cos(t),o=Math.sin(t);return new mt(255*(e+n*(qa*r+hi*o)),255*(e+n*(mi*r+Ur*o)),255*(e+n*(Ln*r)),this.opacity)}}));function Qa(t,e,n,r,o){var i=t*t,s=i*t;return((1-3*t+3*i-s)*e+(4-6*i+3*s)*n+(1+3*t+3*i-3*s)*r+s*o)/6}function Yh(t){var e=t.length-1;return function(n){var r=n<=0?n=0:n>=1?(n=1,e-1):Math.floor(n*e),o=t[r],
i=t[r+1],s=r>0?t[r-1]:2*o-i,a=r<e-1?t[r+2]:2*i-o;return Qa((n-r/e)*e,s,o,i,a)}}function Xh(t){var e=t.length;return function(n){var r=Math.floor(((n%=1)<0?++n:n)*e),o=t[(r+e-1)%e],i=t[r%e],s=t[(r+1)%e],
a=t[(r+2)%e];return Qa((n-r/e)*e,o,i,s,a)}}var _i=t=>()=>t;function Ja(t,e){return function(n){return t+n*e}}function Qh(t,e,n){return t=Math.pow(t,n),e=Math.pow(e,n)-t,n=1/n,function(r){return Math.pow(
t+r*e,n)}}function yi(t,e){var n=e-t;return n?Ja(t,n>180||n<-180?n-360*Math.round(n/360):n):_i(isNaN(t)?e:t)}function Jh(t){return(t=+t)==1?St:function(e,n){return n-e?Qh(e,n,t):_i(isNaN(e)?n:e)}}function St(t,e){
var n=e-t;return n?Ja(t,n):_i(isNaN(t)?e:t)}var wi=(function t(e){var n=Jh(e);function r(o,i){var s=n((o=zn(o)).r,(i=zn(i)).r),a=n(o.g,i.g),u=n(o.b,i.b),c=St(o.opacity,i.opacity);return function(l){return o.
r=s(l),o.g=a(l),o.b=u(l),o.opacity=c(l),o+""}}return r.gamma=t,r})(1);function Za(t){return function(e){var n=e.length,r=new Array(n),o=new Array(n),i=new Array(n),s,a;for(s=0;s<n;++s)a=zn(e[s]),r[s]=
a.r||0,o[s]=a.g||0,i[s]=a.b||0;return r=t(r),o=t(o),i=t(i),a.opacity=1,function(u){return a.r=r(u),a.g=o(u),a.b=i(u),a+""}}}var ky=Za(Yh),Ny=Za(Xh);function ae(t,e){return t=+t,e=+e,function(n){return t*(1-n)+e*n}}var pi=/[-+]?(?:\d+\.?\d*|\.?\d+)(?:[eE][-+]?\d+)?/g,di=new RegExp(pi.source,"g");function Zh(t){return function(){return t}}function tm(t){return function(e){return t(e)+""}}function tu(t,e){var n=pi.
lastIndex=di.lastIndex=0,r,o,i,s=-1,a=[],u=[];for(t=t+"",e=e+"";(r=pi.exec(t))&&(o=di.exec(e));)(i=o.index)>n&&(i=e.slice(n,i),a[s]?a[s]+=i:a[++s]=i),(r=r[0])===(o=o[0])?a[s]?a[s]+=o:a[++s]=o:(a[++s]=
null,u.push({i:s,x:ae(r,o)})),n=di.lastIndex;return n<e.length&&(i=e.slice(n),a[s]?a[s]+=i:a[++s]=i),a.length<2?u[0]?tm(u[0].x):Zh(e):(e=u.length,function(c){for(var l=0,d;l<e;++l)a[(d=u[l]).i]=d.x(c);
return a.join("")})}var Ya=180/Math.PI,gi={translateX:0,translateY:0,rotate:0,skewX:0,scaleX:1,scaleY:1};function eu(t,e,n,r,o,i){var s,a,u;return(s=Math.sqrt(t*t+e*e))&&(t/=s,e/=s),(u=t*n+e*r)&&(n-=t*u,r-=e*u),(a=Math.sqrt(
n*n+r*r))&&(n/=a,r/=a,u/=a),t*r<e*n&&(t=-t,e=-e,u=-u,s=-s),{translateX:o,translateY:i,rotate:Math.atan2(e,t)*Ya,skewX:Math.atan(u)*Ya,scaleX:s,scaleY:a}}var Yr;function em(t){let e=new(typeof DOMMatrix==
"function"?DOMMatrix:WebKitCSSMatrix)(t+"");return e.isIdentity?gi:eu(e.a,e.b,e.c,e.d,e.e,e.f)}function nm(t){return t==null||(Yr||(Yr=document.createElementNS("http://www.w3.org/2000/svg","g")),Yr.setAttribute(
"transform",t),!(t=Yr.transform.baseVal.consolidate()))?gi:(t=t.matrix,eu(t.a,t.b,t.c,t.d,t.e,t.f))}function nu(t,e,n,r){function o(c){return c.length?c.pop()+" ":""}function i(c,l,d,m,h,y){if(c!==d||
l!==m){var _=h.push("translate(",null,e,null,n);y.push({i:_-4,x:ae(c,d)},{i:_-2,x:ae(l,m)})}else(d||m)&&h.push("translate("+d+e+m+n)}function s(c,l,d,m){c!==l?(c-l>180?l+=360:l-c>180&&(c+=360),m.push(
{i:d.push(o(d)+"rotate(",null,r)-2,x:ae(c,l)})):l&&d.push(o(d)+"rotate("+l+r)}function a(c,l,d,m){c!==l?m.push({i:d.push(o(d)+"skewX(",null,r)-2,x:ae(c,l)}):l&&d.push(o(d)+"skewX("+l+r)}function u(c,l,d,m,h,y){
if(c!==d||l!==m){var _=h.push(o(h)+"scale(",null,",",null,")");y.push({i:_-4,x:ae(c,d)},{i:_-2,x:ae(l,m)})}else(d!==1||m!==1)&&h.push(o(h)+"scale("+d+","+m+")")}return function(c,l){var d=[],m=[];return c=
t(c),l=t(l),i(c.translateX,c.translateY,l.translateX,l.translateY,d,m),s(c.rotate,l.rotate,d,m),a(c.skewX,l.skewX,d,m),u(c.scaleX,c.scaleY,l.scaleX,l.scaleY,d,m),c=l=null,function(h){for(var y=-1,_=m.
length,g;++y<_;)d[(g=m[y]).i]=g.x(h);return d.join("")}}}var ru=nu(em,"px, ","px)","deg)"),ou=nu(nm,", ",")",")"),rm=1e-12;function Xa(t){return((t=Math.exp(t))+1/t)/2}function om(t){return((t=Math.exp(
t))-1/t)/2}function im(t){return((t=Math.exp(2*t))-1)/(t+1)}var iu=(function t(e,n,r){function o(i,s){var a=i[0],u=i[1],c=i[2],l=s[0],d=s[1],m=s[2],h=l-a,y=d-u,_=h*h+y*y,g,p;if(_<rm)p=Math.log(m/c)/e,
g=function(F){return[a+F*h,u+F*y,c*Math.exp(e*F*p)]};else{var b=Math.sqrt(_),v=(m*m-c*c+r*_)/(2*c*n*b),x=(m*m-c*c-r*_)/(2*m*n*b),E=Math.log(Math.sqrt(v*v+1)-v),O=Math.log(Math.sqrt(x*x+1)-x);p=(O-E)/e,
g=function(F){var z=F*p,lt=Xa(E),V=c/(n*b)*(lt*im(e*z+E)-om(E));return[a+V*h,u+V*y,c*lt/Xa(e*z+E)]}}return g.duration=Math.abs(p)*1e3*e/Math.SQRT2,g}return o.rho=function(i){var s=Math.max(.001,+i),a=s*
s,u=a*a;return t(s,a,u)},o})(Math.SQRT2,2,4);function su(t){return function(e,n){var r=t((e=Kr(e)).h,(n=Kr(n)).h),o=St(e.s,n.s),i=St(e.l,n.l),s=St(e.opacity,n.opacity);return function(a){return e.h=r(
a),e.s=o(a),e.l=i(a),e.opacity=s(a),e+""}}}var Sy=su(yi),Ay=su(St);function au(t){return function(e,n){var r=t((e=jr(e)).h,(n=jr(n)).h),o=St(e.c,n.c),i=St(e.l,n.l),s=St(e.opacity,n.opacity);return function(a){return e.h=r(a),e.c=o(a),e.l=i(a),e.opacity=s(a),e+""}}}var Py=au(
yi),Ey=au(St);function uu(t){return(function e(n){n=+n;function r(o,i){var s=t((o=qr(o)).h,(i=qr(i)).h),a=St(o.s,i.s),u=St(o.l,i.l),c=St(o.opacity,i.opacity);return function(l){return o.h=s(l),o.s=a(l),
o.l=u(Math.pow(l,n)),o.opacity=c(l),o+""}}return r.gamma=e,r})(1)}var Ty=uu(yi),Oy=uu(St);var dn=0,Dn=0,Fn=0,lu=1e3,Xr,Hn,Qr=0,Ke=0,Zr=0,Gn=typeof performance=="object"&&performance.now?performance:Date,fu=typeof window=="object"&&window.requestAnimationFrame?window.requestAnimationFrame.bind(
window):function(t){setTimeout(t,17)};function to(){return Ke||(fu(sm),Ke=Gn.now()+Zr)}function sm(){Ke=0}function Jr(){this._call=this._time=this._next=null}Jr.prototype=Vn.prototype={constructor:Jr,
restart:function(t,e,n){if(typeof t!="function")throw new TypeError("callback is not a function");n=(n==null?to():+n)+(e==null?0:+e),!this._next&&Hn!==this&&(Hn?Hn._next=this:Xr=this,Hn=this),this._call=
t,this._time=n,bi()},stop:function(){this._call&&(this._call=null,this._time=1/0,bi())}};function Vn(t,e,n){var r=new Jr;return r.restart(t,e,n),r}function am(){to(),++dn;for(var t=Xr,e;t;)(e=Ke-t._time)>=
0&&t._call.call(void 0,e),t=t._next;--dn}function cu(){Ke=(Qr=Gn.now())+Zr,dn=Dn=0;try{am()}finally{dn=0,cm(),Ke=0}}function um(){var t=Gn.now(),e=t-Qr;e>lu&&(Zr-=e,Qr=t)}function cm(){for(var t,e=Xr,
n,r=1/0;e;)e._call?(r>e._time&&(r=e._time),t=e,e=e._next):(n=e._next,e._next=null,e=t?t._next=n:Xr=n);Hn=t,bi(r)}function bi(t){if(!dn){Dn&&(Dn=clearTimeout(Dn));var e=t-Ke;e>24?(t<1/0&&(Dn=setTimeout(
cu,Math.ceil(t-Gn.now()-Zr)+1)),Fn&&(Fn=clearInterval(Fn))):(Fn||(Qr=Gn.now(),Fn=setInterval(um,lu)),dn=1,fu(cu))}}function vi(t,e,n){var r=new Jr;return e=e==null?0:+e,r.restart(o=>{r.stop(),t(o+e)},
e,n),r}function mu(t){return((t*=2)<=1?t*t*t:(t-=2)*t*t+2)/2}var xi=3,Ly=(function t(e){e=+e;function n(r){return Math.pow(r,e)}return n.exponent=t,n})(xi),$y=(function t(e){e=+e;function n(r){return 1-Math.
pow(1-r,e)}return n.exponent=t,n})(xi),zy=(function t(e){e=+e;function n(r){return((r*=2)<=1?Math.pow(r,e):2-Math.pow(2-r,e))/2}return n.exponent=t,n})(xi),lm=Math.PI,Fy=lm/2;function eo(t){return(Math.pow(2,-10*t)-.0009765625)*1.0009775171065494}var hu=4/11,Dy=6/11,Hy=8/11,Gy=3/4,Vy=9/11,By=10/11,Wy=15/16,Ky=21/22,jy=63/64,Uy=1/hu/hu;var Ci=1.70158,qy=(function t(e){e=+e;function n(r){return(r=+r)*r*(e*(r-1)+r)}return n.overshoot=t,n})(Ci),Yy=(function t(e){e=+e;function n(r){return--r*r*((r+1)*e+r)+1}return n.overshoot=t,n})(Ci),
Xy=(function t(e){e=+e;function n(r){return((r*=2)<1?r*r*((e+1)*r-e):(r-=2)*r*((e+1)*r+e)+2)/2}return n.overshoot=t,n})(Ci),pn=2*Math.PI,Mi=1,ki=.3,Qy=(function t(e,n){var r=Math.asin(1/(e=Math.max(1,
e)))*(n/=pn);function o(i){return e*eo(- --i)*Math.sin((r-i)/n)}return o.amplitude=function(i){return t(i,n*pn)},o.period=function(i){return t(e,i)},o})(Mi,ki),Jy=(function t(e,n){var r=Math.asin(1/(e=
Math.max(1,e)))*(n/=pn);function o(i){return 1-e*eo(i=+i)*Math.sin((i+r)/n)}return o.amplitude=function(i){return t(i,n*pn)},o.period=function(i){return t(e,i)},o})(Mi,ki),Zy=(function t(e,n){var r=Math.
asin(1/(e=Math.max(1,e)))*(n/=pn);function o(i){return((i=i*2-1)<0?e*eo(-i)*Math.sin((r-i)/n):2-e*eo(i)*Math.sin((r+i)/n))/2}return o.amplitude=function(i){return t(i,n*pn)},o.period=function(i){return t(
e,i)},o})(Mi,ki);var fm=De("start","end","cancel","interrupt"),hm=[],gu=0,du=1,Ni=2,no=3,pu=4,Si=5,ro=6;function oo(t,e,n,r,o,i){var s=t.__transition;if(!s)t.__transition={};else if(n in s)return;mm(t,n,{name:e,index:r,
group:o,on:fm,tween:hm,time:i.time,delay:i.delay,duration:i.duration,ease:i.ease,timer:null,state:gu})}function Ai(t,e){var n=Gt(t,e);if(n.state>gu)throw new Error("too late; already scheduled");return n}
function Yt(t,e){var n=Gt(t,e);if(n.state>no)throw new Error("too late; already running");return n}function Gt(t,e){var n=t.__transition;if(!n||!(n=n[e]))throw new Error("transition not found");return n}
function mm(t,e,n){var r=t.__transition,o;r[e]=n,n.timer=Vn(i,0,n.time);function i(c){n.state=du,n.timer.restart(s,n.delay,n.time),n.delay<=c&&s(c-n.delay)}function s(c){var l,d,m,h;if(n.state!==du)return u();
for(l in r)if(h=r[l],h.name===n.name){if(h.state===no)return vi(s);h.state===pu?(h.state=ro,h.timer.stop(),h.on.call("interrupt",t,t.__data__,h.index,h.group),delete r[l]):+l<e&&(h.state=ro,h.timer.stop(),
h.on.call("cancel",t,t.__data__,h.index,h.group),delete r[l])}if(vi(function(){n.state===no&&(n.state=pu,n.timer.restart(a,n.delay,n.time),a(c))}),n.state=Ni,n.on.call("start",t,t.__data__,n.index,n.group),
n.state===Ni){for(n.state=no,o=new Array(m=n.tween.length),l=0,d=-1;l<m;++l)(h=n.tween[l].value.call(t,t.__data__,n.index,n.group))&&(o[++d]=h);o.length=d+1}}function a(c){for(var l=c<n.duration?n.ease.
call(null,c/n.duration):(n.timer.restart(u),n.state=Si,1),d=-1,m=o.length;++d<m;)o[d].call(t,l);n.state===Si&&(n.on.call("end",t,t.__data__,n.index,n.group),u())}function u(){n.state=ro,n.timer.stop(),
delete r[e];for(var c in r)return;delete t.__transition}}function Bn(t,e){var n=t.__transition,r,o,i=!0,s;if(n){e=e==null?null:e+"";for(s in n){if((r=n[s]).name!==e){i=!1;continue}o=r.state>Ni&&r.state<
Si,r.state=ro,r.timer.stop(),r.on.call(o?"interrupt":"cancel",t,t.__data__,r.index,r.group),delete n[s]}i&&delete t.__transition}}function dm(t){return this.each(function(){Bn(this,t)})}function pm(t,e){
var n,r;return function(){var o=Yt(this,t),i=o.tween;if(i!==n){r=n=i;for(var s=0,a=r.length;s<a;++s)if(r[s].name===e){r=r.slice(),r.splice(s,1);break}}o.tween=r}}function gm(t,e,n){var r,o;if(typeof n!=
"function")throw new Error;return function(){var i=Yt(this,t),s=i.tween;if(s!==r){o=(r=s).slice();for(var a={name:e,value:n},u=0,c=o.length;u<c;++u)if(o[u].name===e){o[u]=a;break}u===c&&o.push(a)}i.tween=
o}}function _m(t,e){var n=this._id;if(t+="",arguments.length<2){for(var r=Gt(this.node(),n).tween,o=0,i=r.length,s;o<i;++o)if((s=r[o]).name===t)return s.value;return null}return this.each((e==null?pm:
gm)(n,t,e))}function Pi(t,e,n){var r=t._id;return t.each(function(){var o=Yt(this,r);(o.value||(o.value={}))[e]=n.apply(this,arguments)}),function(o){return Gt(o,r).value[e]}}function _u(t,e){var n;return(typeof e==
"number"?ae:e instanceof We?wi:(n=We(e))?(e=n,wi):tu)(t,e)}function ym(t){return function(){this.removeAttribute(t)}}function wm(t){return function(){this.removeAttributeNS(t.space,t.local)}}function bm(t,e,n){
var r,o=n+"",i;return function(){var s=this.getAttribute(t);return s===o?null:s===r?i:i=e(r=s,n)}}function vm(t,e,n){var r,o=n+"",i;return function(){var s=this.getAttributeNS(t.space,t.local);return s===
o?null:s===r?i:i=e(r=s,n)}}function xm(t,e,n){var r,o,i;return function(){var s,a=n(this),u;return a==null?void this.removeAttribute(t):(s=this.getAttribute(t),u=a+"",s===u?null:s===r&&u===o?i:(o=u,i=
e(r=s,a)))}}function Cm(t,e,n){var r,o,i;return function(){var s,a=n(this),u;return a==null?void this.removeAttributeNS(t.space,t.local):(s=this.getAttributeNS(t.space,t.local),u=a+"",s===u?null:s===r&&
u===o?i:(o=u,i=e(r=s,a)))}}function Mm(t,e){var n=In(t),r=n==="transform"?ou:_u;return this.attrTween(t,typeof e=="function"?(n.local?Cm:xm)(n,r,Pi(this,"attr."+t,e)):e==null?(n.local?wm:ym)(n):(n.local?
vm:bm)(n,r,e))}function km(t,e){return function(n){this.setAttribute(t,e.call(this,n))}}function Nm(t,e){return function(n){this.setAttributeNS(t.space,t.local,e.call(this,n))}}function Sm(t,e){var n,
r;function o(){var i=e.apply(this,arguments);return i!==r&&(n=(r=i)&&Nm(t,i)),n}return o._value=e,o}function Am(t,e){var n,r;function o(){var i=e.apply(this,arguments);return i!==r&&(n=(r=i)&&km(t,i)),
n}return o._value=e,o}function Pm(t,e){var n="attr."+t;if(arguments.length<2)return(n=this.tween(n))&&n._value;if(e==null)return this.tween(n,null);if(typeof e!="function")throw new Error;var r=In(t);
return this.tween(n,(r.local?Sm:Am)(r,e))}function Em(t,e){return function(){Ai(this,t).delay=+e.apply(this,arguments)}}function Tm(t,e){return e=+e,function(){Ai(this,t).delay=e}}function Om(t){var e=this.
_id;return arguments.length?this.each((typeof t=="function"?Em:Tm)(e,t)):Gt(this.node(),e).delay}function Im(t,e){return function(){Yt(this,t).duration=+e.apply(this,arguments)}}function Rm(t,e){return e=
+e,function(){Yt(this,t).duration=e}}function Lm(t){var e=this._id;return arguments.length?this.each((typeof t=="function"?Im:Rm)(e,t)):Gt(this.node(),e).duration}function $m(t,e){if(typeof e!="functi\
on")throw new Error;return function(){Yt(this,t).ease=e}}function zm(t){var e=this._id;return arguments.length?this.each($m(e,t)):Gt(this.node(),e).ease}function Fm(t,e){return function(){var n=e.apply(
this,arguments);if(typeof n!="function")throw new Error;Yt(this,t).ease=n}}function Dm(t){if(typeof t!="function")throw new Error;return this.each(Fm(this._id,t))}function Hm(t){typeof t!="function"&&
(t=ni(t));for(var e=this._groups,n=e.length,r=new Array(n),o=0;o<n;++o)for(var i=e[o],s=i.length,a=r[o]=[],u,c=0;c<s;++c)(u=i[c])&&t.call(u,u.__data__,c,i)&&a.push(u);return new ce(r,this._parents,this.
_name,this._id)}function Gm(t){if(t._id!==this._id)throw new Error;for(var e=this._groups,n=t._groups,r=e.length,o=n.length,i=Math.min(r,o),s=new Array(r),a=0;a<i;++a)for(var u=e[a],c=n[a],l=u.length,
d=s[a]=new Array(l),m,h=0;h<l;++h)(m=u[h]||c[h])&&(d[h]=m);for(;a<r;++a)s[a]=e[a];return new ce(s,this._parents,this._name,this._id)}function Vm(t){return(t+"").trim().split(/^|\s+/).every(function(e){
var n=e.indexOf(".");return n>=0&&(e=e.slice(0,n)),!e||e==="start"})}function Bm(t,e,n){var r,o,i=Vm(e)?Ai:Yt;return function(){var s=i(this,t),a=s.on;a!==r&&(o=(r=a).copy()).on(e,n),s.on=o}}function Wm(t,e){
var n=this._id;return arguments.length<2?Gt(this.node(),n).on.on(t):this.each(Bm(n,t,e))}function Km(t){return function(){var e=this.parentNode;for(var n in this.__transition)if(+n!==t)return;e&&e.removeChild(
this)}}function jm(){return this.on("end.remove",Km(this._id))}function Um(t){var e=this._name,n=this._id;typeof t!="function"&&(t=Dr(t));for(var r=this._groups,o=r.length,i=new Array(o),s=0;s<o;++s)for(var a=r[s],
u=a.length,c=i[s]=new Array(u),l,d,m=0;m<u;++m)(l=a[m])&&(d=t.call(l,l.__data__,m,a))&&("__data__"in l&&(d.__data__=l.__data__),c[m]=d,oo(c[m],e,n,m,c,Gt(l,n)));return new ce(i,this._parents,e,n)}function qm(t){
var e=this._name,n=this._id;typeof t!="function"&&(t=ei(t));for(var r=this._groups,o=r.length,i=[],s=[],a=0;a<o;++a)for(var u=r[a],c=u.length,l,d=0;d<c;++d)if(l=u[d]){for(var m=t.call(l,l.__data__,d,u),
h,y=Gt(l,n),_=0,g=m.length;_<g;++_)(h=m[_])&&oo(h,e,n,_,m,y);i.push(m),s.push(l)}return new ce(i,s,e,n)}var Ym=Fe.prototype.constructor;function Xm(){return new Ym(this._groups,this._parents)}function Qm(t,e){
var n,r,o;return function(){var i=ze(this,t),s=(this.style.removeProperty(t),ze(this,t));return i===s?null:i===n&&s===r?o:o=e(n=i,r=s)}}function yu(t){return function(){this.style.removeProperty(t)}}function Jm(t,e,n){
var r,o=n+"",i;return function(){var s=ze(this,t);return s===o?null:s===r?i:i=e(r=s,n)}}function Zm(t,e,n){var r,o,i;return function(){var s=ze(this,t),a=n(this),u=a+"";return a==null&&(u=a=(this.style.
removeProperty(t),ze(this,t))),s===u?null:s===r&&u===o?i:(o=u,i=e(r=s,a))}}function td(t,e){var n,r,o,i="style."+e,s="end."+i,a;return function(){var u=Yt(this,t),c=u.on,l=u.value[i]==null?a||(a=yu(e)):
void 0;(c!==n||o!==l)&&(r=(n=c).copy()).on(s,o=l),u.on=r}}function ed(t,e,n){var r=(t+="")=="transform"?ru:_u;return e==null?this.styleTween(t,Qm(t,r)).on("end.style."+t,yu(t)):typeof e=="function"?this.
styleTween(t,Zm(t,r,Pi(this,"style."+t,e))).each(td(this._id,t)):this.styleTween(t,Jm(t,r,e),n).on("end.style."+t,null)}function nd(t,e,n){return function(r){this.style.setProperty(t,e.call(this,r),n)}}
function rd(t,e,n){var r,o;function i(){var s=e.apply(this,arguments);return s!==o&&(r=(o=s)&&nd(t,s,n)),r}return i._value=e,i}function od(t,e,n){var r="style."+(t+="");if(arguments.length<2)return(r=
this.tween(r))&&r._value;if(e==null)return this.tween(r,null);if(typeof e!="function")throw new Error;return this.tween(r,rd(t,e,n??""))}function id(t){return function(){this.textContent=t}}function sd(t){
return function(){var e=t(this);this.textContent=e??""}}function ad(t){return this.tween("text",typeof t=="function"?sd(Pi(this,"text",t)):id(t==null?"":t+""))}function ud(t){return function(e){this.textContent=
t.call(this,e)}}function cd(t){var e,n;function r(){var o=t.apply(this,arguments);return o!==n&&(e=(n=o)&&ud(o)),e}return r._value=t,r}function ld(t){var e="text";if(arguments.length<1)return(e=this.tween(
e))&&e._value;if(t==null)return this.tween(e,null);if(typeof t!="function")throw new Error;return this.tween(e,cd(t))}function fd(){for(var t=this._name,e=this._id,n=wu(),r=this._groups,o=r.length,i=0;i<
o;++i)for(var s=r[i],a=s.length,u,c=0;c<a;++c)if(u=s[c]){var l=Gt(u,e);oo(u,t,n,c,s,{time:l.time+l.delay+l.duration,delay:0,duration:l.duration,ease:l.ease})}return new ce(r,this._parents,t,n)}function hd(){
var t,e,n=this,r=n._id,o=n.size();return new Promise(function(i,s){var a={value:s},u={value:function(){--o===0&&i()}};n.each(function(){var c=Yt(this,r),l=c.on;l!==t&&(e=(t=l).copy(),e._.cancel.push(a),
e._.interrupt.push(a),e._.end.push(u)),c.on=e}),o===0&&i()})}var md=0;function ce(t,e,n,r){this._groups=t,this._parents=e,this._name=n,this._id=r}function dd(t){return Fe().transition(t)}function wu(){
return++md}var ue=Fe.prototype;ce.prototype=dd.prototype={constructor:ce,select:Um,selectAll:qm,selectChild:ue.selectChild,selectChildren:ue.selectChildren,filter:Hm,merge:Gm,selection:Xm,transition:fd,
call:ue.call,nodes:ue.nodes,node:ue.node,size:ue.size,empty:ue.empty,each:ue.each,on:Wm,attr:Mm,attrTween:Pm,style:ed,styleTween:od,text:ad,textTween:ld,remove:jm,tween:_m,delay:Om,duration:Lm,ease:zm,
easeVarying:Dm,end:hd,[Symbol.iterator]:ue[Symbol.iterator]};var pd={time:null,delay:0,duration:250,ease:mu};function gd(t,e){for(var n;!(n=t.__transition)||!(n=n[e]);)if(!(t=t.parentNode))throw new Error(
`transition ${e} not found`);return n}function _d(t){var e,n;t instanceof ce?(e=t._id,t=t._name):(e=wu(),(n=pd).time=to(),t=t==null?null:t+"");for(var r=this._groups,o=r.length,i=0;i<o;++i)for(var s=r[i],
a=s.length,u,c=0;c<a;++c)(u=s[c])&&oo(u,t,e,c,s,n||gd(u,e));return new ce(r,this._parents,t,e)}Fe.prototype.interrupt=dm;Fe.prototype.transition=_d;var io=t=>()=>t;function yd(t,{sourceEvent:e,target:n,transform:r,dispatch:o}){Object.defineProperties(this,{type:{value:t,enumerable:!0,configurable:!0},sourceEvent:{value:e,enumerable:!0,configurable:!0},
target:{value:n,enumerable:!0,configurable:!0},transform:{value:r,enumerable:!0,configurable:!0},_:{value:o}})}function le(t,e,n){this.k=t,this.x=e,this.y=n}le.prototype={constructor:le,scale:function(t){
return t===1?this:new le(this.k*t,this.x,this.y)},translate:function(t,e){return t===0&e===0?this:new le(this.k,this.x+this.k*t,this.y+this.k*e)},apply:function(t){return[t[0]*this.k+this.x,t[1]*this.
k+this.y]},applyX:function(t){return t*this.k+this.x},applyY:function(t){return t*this.k+this.y},invert:function(t){return[(t[0]-this.x)/this.k,(t[1]-this.y)/this.k]},invertX:function(t){return(t-this.
x)/this.k},invertY:function(t){return(t-this.y)/this.k},rescaleX:function(t){return t.copy().domain(t.range().map(this.invertX,this).map(t.invert,t))},rescaleY:function(t){return t.copy().domain(t.range().
map(this.invertY,this).map(t.invert,t))},toString:function(){return"translate("+this.x+","+this.y+") scale("+this.k+")"}};var gn=new le(1,0,0);_n.prototype=le.prototype;function _n(t){for(;!t.__zoom;)
if(!(t=t.parentNode))return gn;return t.__zoom}function Ei(t){t.stopImmediatePropagation()}function Wn(t){t.preventDefault(),t.stopImmediatePropagation()}function wd(t){return(!t.ctrlKey||t.type==="wh\
eel")&&!t.button}function bd(){var t=this;return t instanceof SVGElement?(t=t.ownerSVGElement||t,t.hasAttribute("viewBox")?(t=t.viewBox.baseVal,[[t.x,t.y],[t.x+t.width,t.y+t.height]]):[[0,0],[t.width.
baseVal.value,t.height.baseVal.value]]):[[0,0],[t.clientWidth,t.clientHeight]]}function bu(){return this.__zoom||gn}function vd(t){return-t.deltaY*(t.deltaMode===1?.05:t.deltaMode?1:.002)*(t.ctrlKey?10:
1)}function xd(){return navigator.maxTouchPoints||"ontouchstart"in this}function Cd(t,e,n){var r=t.invertX(e[0][0])-n[0][0],o=t.invertX(e[1][0])-n[1][0],i=t.invertY(e[0][1])-n[0][1],s=t.invertY(e[1][1])-
n[1][1];return t.translate(o>r?(r+o)/2:Math.min(0,r)||Math.max(0,o),s>i?(i+s)/2:Math.min(0,i)||Math.max(0,s))}function vu(){var t=wd,e=bd,n=Cd,r=vd,o=xd,i=[0,1/0],s=[[-1/0,-1/0],[1/0,1/0]],a=250,u=iu,
c=De("start","zoom","end"),l,d,m,h=500,y=150,_=0,g=10;function p(w){w.property("__zoom",bu).on("wheel.zoom",z,{passive:!1}).on("mousedown.zoom",lt).on("dblclick.zoom",V).filter(o).on("touchstart.zoom",
ft).on("touchmove.zoom",st).on("touchend.zoom touchcancel.zoom",Q).style("-webkit-tap-highlight-color","rgba(0,0,0,0)")}p.transform=function(w,S,C,P){var R=w.selection?w.selection():w;R.property("__zo\
om",bu),w!==R?E(w,S,C,P):R.interrupt().each(function(){O(this,arguments).event(P).start().zoom(null,typeof S=="function"?S.apply(this,arguments):S).end()})},p.scaleBy=function(w,S,C,P){p.scaleTo(w,function(){
var R=this.__zoom.k,D=typeof S=="function"?S.apply(this,arguments):S;return R*D},C,P)},p.scaleTo=function(w,S,C,P){p.transform(w,function(){var R=e.apply(this,arguments),D=this.__zoom,H=C==null?x(R):typeof C==
"function"?C.apply(this,arguments):C,X=D.invert(H),it=typeof S=="function"?S.apply(this,arguments):S;return n(v(b(D,it),H,X),R,s)},C,P)},p.translateBy=function(w,S,C,P){p.transform(w,function(){return n(
this.__zoom.translate(typeof S=="function"?S.apply(this,arguments):S,typeof C=="function"?C.apply(this,arguments):C),e.apply(this,arguments),s)},null,P)},p.translateTo=function(w,S,C,P,R){p.transform(
w,function(){var D=e.apply(this,arguments),H=this.__zoom,X=P==null?x(D):typeof P=="function"?P.apply(this,arguments):P;return n(gn.translate(X[0],X[1]).scale(H.k).translate(typeof S=="function"?-S.apply(
this,arguments):-S,typeof C=="function"?-C.apply(this,arguments):-C),D,s)},P,R)};function b(w,S){return S=Math.max(i[0],Math.min(i[1],S)),S===w.k?w:new le(S,w.x,w.y)}function v(w,S,C){var P=S[0]-C[0]*
w.k,R=S[1]-C[1]*w.k;return P===w.x&&R===w.y?w:new le(w.k,P,R)}function x(w){return[(+w[0][0]+ +w[1][0])/2,(+w[0][1]+ +w[1][1])/2]}function E(w,S,C,P){w.on("start.zoom",function(){O(this,arguments).event(
P).start()}).on("interrupt.zoom end.zoom",function(){O(this,arguments).event(P).end()}).tween("zoom",function(){var R=this,D=arguments,H=O(R,D).event(P),X=e.apply(R,D),it=C==null?x(X):typeof C=="funct\
ion"?C.apply(R,D):C,Bt=Math.max(X[1][0]-X[0][0],X[1][1]-X[0][1]),dt=R.__zoom,zt=typeof S=="function"?S.apply(R,D):S,Xt=u(dt.invert(it).concat(Bt/dt.k),zt.invert(it).concat(Bt/zt.k));return function(Ft){
if(Ft===1)Ft=zt;else{var Qt=Xt(Ft),wo=Bt/Qt[2];Ft=new le(wo,it[0]-Qt[0]*wo,it[1]-Qt[1]*wo)}H.zoom(null,Ft)}})}function O(w,S,C){return!C&&w.__zooming||new F(w,S)}function F(w,S){this.that=w,this.args=
S,this.active=0,this.sourceEvent=null,this.extent=e.apply(w,S),this.taps=0}F.prototype={event:function(w){return w&&(this.sourceEvent=w),this},start:function(){return++this.active===1&&(this.that.__zooming=
this,this.emit("start")),this},zoom:function(w,S){return this.mouse&&w!=="mouse"&&(this.mouse[1]=S.invert(this.mouse[0])),this.touch0&&w!=="touch"&&(this.touch0[1]=S.invert(this.touch0[0])),this.touch1&&
w!=="touch"&&(this.touch1[1]=S.invert(this.touch1[0])),this.that.__zoom=S,this.emit("zoom"),this},end:function(){return--this.active===0&&(delete this.that.__zooming,this.emit("end")),this},emit:function(w){
var S=wt(this.that).datum();c.call(w,this.that,new yd(w,{sourceEvent:this.sourceEvent,target:p,transform:this.that.__zoom,dispatch:c}),S)}};function z(w,...S){if(!t.apply(this,arguments))return;var C=O(
this,S).event(w),P=this.__zoom,R=Math.max(i[0],Math.min(i[1],P.k*Math.pow(2,r.apply(this,arguments)))),D=ie(w);if(C.wheel)(C.mouse[0][0]!==D[0]||C.mouse[0][1]!==D[1])&&(C.mouse[1]=P.invert(C.mouse[0]=
D)),clearTimeout(C.wheel);else{if(P.k===R)return;C.mouse=[D,P.invert(D)],Bn(this),C.start()}Wn(w),C.wheel=setTimeout(H,y),C.zoom("mouse",n(v(b(P,R),C.mouse[0],C.mouse[1]),C.extent,s));function H(){C.wheel=
null,C.end()}}function lt(w,...S){if(m||!t.apply(this,arguments))return;var C=w.currentTarget,P=O(this,S,!0).event(w),R=wt(w.view).on("mousemove.zoom",it,!0).on("mouseup.zoom",Bt,!0),D=ie(w,C),H=w.clientX,
X=w.clientY;Ma(w.view),Ei(w),P.mouse=[D,this.__zoom.invert(D)],Bn(this),P.start();function it(dt){if(Wn(dt),!P.moved){var zt=dt.clientX-H,Xt=dt.clientY-X;P.moved=zt*zt+Xt*Xt>_}P.event(dt).zoom("mouse",
n(v(P.that.__zoom,P.mouse[0]=ie(dt,C),P.mouse[1]),P.extent,s))}function Bt(dt){R.on("mousemove.zoom mouseup.zoom",null),ka(dt.view,P.moved),Wn(dt),P.event(dt).end()}}function V(w,...S){if(t.apply(this,
arguments)){var C=this.__zoom,P=ie(w.changedTouches?w.changedTouches[0]:w,this),R=C.invert(P),D=C.k*(w.shiftKey?.5:2),H=n(v(b(C,D),P,R),e.apply(this,S),s);Wn(w),a>0?wt(this).transition().duration(a).call(
E,H,P,w):wt(this).call(p.transform,H,P,w)}}function ft(w,...S){if(t.apply(this,arguments)){var C=w.touches,P=C.length,R=O(this,S,w.changedTouches.length===P).event(w),D,H,X,it;for(Ei(w),H=0;H<P;++H)X=
C[H],it=ie(X,this),it=[it,this.__zoom.invert(it),X.identifier],R.touch0?!R.touch1&&R.touch0[2]!==it[2]&&(R.touch1=it,R.taps=0):(R.touch0=it,D=!0,R.taps=1+!!l);l&&(l=clearTimeout(l)),D&&(R.taps<2&&(d=it[0],
l=setTimeout(function(){l=null},h)),Bn(this),R.start())}}function st(w,...S){if(this.__zooming){var C=O(this,S).event(w),P=w.changedTouches,R=P.length,D,H,X,it;for(Wn(w),D=0;D<R;++D)H=P[D],X=ie(H,this),
C.touch0&&C.touch0[2]===H.identifier?C.touch0[0]=X:C.touch1&&C.touch1[2]===H.identifier&&(C.touch1[0]=X);if(H=C.that.__zoom,C.touch1){var Bt=C.touch0[0],dt=C.touch0[1],zt=C.touch1[0],Xt=C.touch1[1],Ft=(Ft=
zt[0]-Bt[0])*Ft+(Ft=zt[1]-Bt[1])*Ft,Qt=(Qt=Xt[0]-dt[0])*Qt+(Qt=Xt[1]-dt[1])*Qt;H=b(H,Math.sqrt(Ft/Qt)),X=[(Bt[0]+zt[0])/2,(Bt[1]+zt[1])/2],it=[(dt[0]+Xt[0])/2,(dt[1]+Xt[1])/2]}else if(C.touch0)X=C.touch0[0],
it=C.touch0[1];else return;C.zoom("touch",n(v(H,X,it),C.extent,s))}}function Q(w,...S){if(this.__zooming){var C=O(this,S).event(w),P=w.changedTouches,R=P.length,D,H;for(Ei(w),m&&clearTimeout(m),m=setTimeout(
function(){m=null},h),D=0;D<R;++D)H=P[D],C.touch0&&C.touch0[2]===H.identifier?delete C.touch0:C.touch1&&C.touch1[2]===H.identifier&&delete C.touch1;if(C.touch1&&!C.touch0&&(C.touch0=C.touch1,delete C.
touch1),C.touch0)C.touch0[1]=this.__zoom.invert(C.touch0[0]);else if(C.end(),C.taps===2&&(H=ie(H,this),Math.hypot(d[0]-H[0],d[1]-H[1])<g)){var X=wt(this).on("dblclick.zoom");X&&X.apply(this,arguments)}}}
return p.wheelDelta=function(w){return arguments.length?(r=typeof w=="function"?w:io(+w),p):r},p.filter=function(w){return arguments.length?(t=typeof w=="function"?w:io(!!w),p):t},p.touchable=function(w){
return arguments.length?(o=typeof w=="function"?w:io(!!w),p):o},p.extent=function(w){return arguments.length?(e=typeof w=="function"?w:io([[+w[0][0],+w[0][1]],[+w[1][0],+w[1][1]]]),p):e},p.scaleExtent=
function(w){return arguments.length?(i[0]=+w[0],i[1]=+w[1],p):[i[0],i[1]]},p.translateExtent=function(w){return arguments.length?(s[0][0]=+w[0][0],s[1][0]=+w[1][0],s[0][1]=+w[0][1],s[1][1]=+w[1][1],p):
[[s[0][0],s[0][1]],[s[1][0],s[1][1]]]},p.constrain=function(w){return arguments.length?(n=w,p):n},p.duration=function(w){return arguments.length?(a=+w,p):a},p.interpolate=function(w){return arguments.
length?(u=w,p):u},p.on=function(){var w=c.on.apply(c,arguments);return w===c?p:w},p.clickDistance=function(w){return arguments.length?(_=(w=+w)*w,p):Math.sqrt(_)},p.tapDistance=function(w){return arguments.
length?(g=+w,p):g},p}var xu=70,Md=16,kd=1.3,Kn=(t,{x:e,y:n},r=0)=>e>=t.left-r&&e<=t.left+t.width+r&&n>=t.top-r&&n<=t.top+t.height+r,Nd=(t,e)=>t.left<e.left+e.width&&e.left<t.left+t.width&&t.top<e.top+e.height&&e.top<t.top+
t.height,so=class{constructor(e,n){this.pen=e;this.scene=n;let r=Ee(n.links,o=>o.weight)??1;this.byColour=ge(n.dots,o=>o.colour),this.byWidth=ge(n.links,o=>r>1?Math.round(6*Math.sqrt(o.weight/r))/2+.5:
.8)}pen;scene;byColour;byWidth;radius(e,n){return e.radius*n.zoom**this.scene.swell}paint(e,n){let{pen:r,scene:o}=this;r.clearRect(0,0,e.width,e.height),r.globalAlpha=n.dot===void 0?Math.min(.5,.1+8*Math.
sqrt(e.zoom)/Math.sqrt(o.links.length+400)):.1;for(let[i,s]of this.byWidth)this.links(s,Le,i,e);r.globalAlpha=1,this.links(o.links.filter(i=>i.source===n.dot),It,1.4,e),this.links(o.links.filter(i=>i.
target===n.dot),o.isDirected?Rt:It,1.4,e);for(let[i,s]of this.byColour)this.dots(s,i,e);return n.dot!==void 0&&this.ring(o.dots[n.dot],e),this.labels(e,n.label)}links(e,n,r,o){let{pen:i,scene:s}=this,
a=new Path2D;i.beginPath();for(let{source:u,target:c}of e){let[l,d]=[o.toScreen(s.dots[u]),o.toScreen(s.dots[c])];if(i.moveTo(l.x,l.y),i.lineTo(d.x,d.y),!s.isDirected)continue;let m=Math.atan2(l.y-d.y,
l.x-d.x),h=this.radius(s.dots[c],o),[y,_,g]=[d.x+h*Math.cos(m),d.y+h*Math.sin(m),6+2*r];a.moveTo(y,_);for(let p of[m-.4,m+.4])a.lineTo(y+g*Math.cos(p),_+g*Math.sin(p))}Object.assign(i,{strokeStyle:n,fillStyle:n,
lineWidth:r}),i.stroke(),i.fill(a)}dots(e,n,r){let{pen:o}=this,i={left:0,top:0,width:r.width,height:r.height},s=r.zoom**this.scene.swell;Object.assign(o,{fillStyle:n,strokeStyle:"#fff",lineWidth:.8});
for(let a of e){let[u,c]=[r.toScreen(a),a.radius*s];if(Kn(i,u,c)){if(c<kd){o.fillRect(u.x-.9*c,u.y-.9*c,1.8*c,1.8*c);continue}o.beginPath(),o.arc(u.x,u.y,c,0,2*Math.PI),o.fill(),this.scene.links.length&&
o.stroke()}}}ring(e,n){let{x:r,y:o}=n.toScreen(e);Object.assign(this.pen,{strokeStyle:Re,lineWidth:2}).beginPath(),this.pen.arc(r,o,this.radius(e,n)+2,0,2*Math.PI),this.pen.stroke()}labels(e,n){let{pen:r,
scene:o}=this,i={left:0,top:0,width:e.width,height:e.height},s=new Map,a=o.links.length?Math.min(xu,e.width/45*e.zoom):xu;Object.assign(r,{textBaseline:"middle",lineJoin:"round",lineWidth:3.5,strokeStyle:"\
#ffffffe6"});for(let u of n?[n,...o.labels]:o.labels){if(s.size>=a)break;let[c,l]=u.zooms??[0,1/0],d=e.toScreen(u);if(!(u===n||c<=e.zoom&&e.zoom<l)||s.has(u)||!Kn(i,d))continue;r.font=`${u.isBold||u===
n?700:500} ${u.isBold&&e.width>450?13:11.5}px ${on}`;let h=[...s.values()],y=this.spots(u,d,e).find(_=>!h.some(g=>Nd(_,g)));y&&(s.set(u,y),r.fillStyle=u===n?It:Re,r.strokeText(u.text,y.left+2,y.top+y.
height/2),r.fillText(u.text,y.left+2,y.top+y.height/2))}return s}spots(e,{x:n,y:r},o){let[i,s]=[this.pen.measureText(e.text).width+4,Md],a=e.dot===void 0?0:this.radius(this.scene.dots[e.dot],o),u=a?[-a-
s,a]:[-s/2,-1.3*s,.3*s],c=Math.max(0,Math.min(n-i/2,o.width-i));return u.map(l=>({left:c,top:r+l,width:i,height:s})).filter(({top:l})=>l>=0&&l+s<=o.height)}};var Ti=[.5,80],yn=1.7,Sd=60,Cu=22,Ad=2,ao=class{constructor(e,n,r){this.canvas=e;this.scene=n;this.options=r;this.pen=e.getContext("2d"),this.painter=new so(this.pen,n),wt(e).call(this.behaviour.filter(
i=>this.takes(i)).on("zoom",()=>this.moved()));let o={signal:this.ending.signal};e.addEventListener("pointermove",i=>i.pointerType==="mouse"&&this.hover(this.at(i)),o),e.addEventListener("pointerleave",
()=>this.isPinned||this.mark({},!1),o),e.addEventListener("click",i=>this.click(i),o),e.addEventListener("keydown",i=>this.press(i),o),this.fit(),this.resizing.observe(e)}canvas;scene;options;painter;pen;behaviour=vu().
scaleExtent(Ti);ending=new AbortController;resizing=new ResizeObserver(()=>this.fit());tree=he(()=>cn([...this.scene.dots.keys()],e=>this.scene.dots[e].x,e=>this.scene.dots[e].y));size={width:0,height:0};base={
x:0,y:0,scale:1};labels=new Map;highlight={};isPinned=!1;frame=0;close(){this.ending.abort(),this.resizing.disconnect(),cancelAnimationFrame(this.frame),wt(this.canvas).on(".zoom",null)}zoomBy(e){this.
behaviour.scaleBy(wt(this.canvas),e)}reset(){this.behaviour.transform(wt(this.canvas),gn)}takes(e){return"touches"in e?e.touches.length>1||_n(this.canvas).k>1:e.type==="wheel"?this.options.takesWheel||
e.ctrlKey||e.metaKey:e.button===0}fit(){let{clientWidth:e,clientHeight:n}=this.canvas;if(!e||e===this.size.width&&n===this.size.height)return;this.size={width:e,height:n};let r=Math.max(devicePixelRatio,
Ad);Object.assign(this.canvas,{width:e*r,height:n*r}),this.pen.scale(r,r);let o=this.scene.frame??this.scene.dots,[i=0,s=0]=Qe(o,h=>h.x),[a=0,u=0]=Qe(o,h=>h.y),c=Math.min((e-2*Cu)/(s-i),(n-2*Cu)/(u-a));
this.base={x:(i+s)/2,y:(a+u)/2,scale:Number.isFinite(c)?c:1};let[l,d,m]=dr(this.options.key).split("_").map(Number);l>=Ti[0]&&l<=Ti[1]&&Number.isFinite(d+m)?this.centre({x:d,y:m},l):this.reset(),this.
paint()}centre(e,n){let[{width:r,height:o},{x:i,y:s,scale:a}]=[this.size,this.base],u=r/2-n*(r/2+(e.x-i)*a),c=o/2-n*(o/2+(e.y-s)*a);this.behaviour.transform(wt(this.canvas),gn.translate(u,c).scale(n))}camera(){
let{k:e,x:n,y:r}=_n(this.canvas),o=e*this.base.scale,i=n+e*this.size.width/2-this.base.x*o,s=r+e*this.size.height/2-this.base.y*o;return{...this.size,zoom:e,scale:o,toScreen:a=>({x:i+a.x*o,y:s+a.y*o}),
toScene:a=>({x:(a.x-i)/o,y:(a.y-s)/o})}}moved(){let{k:e,x:n,y:r}=_n(this.canvas),o=this.camera().toScene({x:this.size.width/2,y:this.size.height/2}),i=e===1&&!n&&!r?"":[e,o.x,o.y].map(s=>Number(s.toPrecision(
4))).join("_");i!==dr(this.options.key)&&$o(this.options.key,()=>Io(this.options.key,i)),this.canvas.style.touchAction=e>1?"none":"pan-y",this.paintSoon()}paintSoon(){this.frame||=requestAnimationFrame(
()=>this.paint())}paint(){cancelAnimationFrame(this.frame),this.frame=0,this.labels=this.painter.paint(this.camera(),this.highlight),this.canvas.textContent=[...this.labels.keys()].map(e=>e.text).join(
`
`)}at(e){let[n,r]=[{x:e.offsetX,y:e.offsetY},this.camera()],o=[...this.labels].find(([,l])=>Kn(l,n))?.[0],{x:i,y:s}=r.toScene(n),a=this.tree().find(i,s),u=a===void 0?void 0:this.scene.dots[a],c=u&&Math.
hypot(u.x-i,u.y-s)*r.scale<=this.painter.radius(u,r)+6;return o&&(o.dot===void 0||!c)?{label:o,dot:o.dot}:c?{dot:a}:{}}hover(e){let n=e.label!==void 0||e.dot!==void 0;this.canvas.style.cursor=n?"point\
er":"",(e.dot!==this.highlight.dot||e.label!==this.highlight.label)&&(n||!this.isPinned)&&this.mark(e,!1)}async subjectOf({dot:e,label:n}){return n?.subject??(e===void 0?void 0:this.scene.dots[e].subject())}async mark(e,n){
this.highlight=e,this.isPinned=n,this.paintSoon();let r=await this.subjectOf(e);this.highlight===e&&this.options.show(r?{subject:r,isPinned:n}:null)}async open(e){let n=(await this.subjectOf(e))?.href;
n?gr(n):this.mark(e,!0)}click(e){e.pointerType==="touch"?this.mark(this.at(e),!0):this.open(this.at(e))}step(e){let{labels:n}=this.scene,r=this.highlight.label?n.indexOf(this.highlight.label):Math.min(
0,-e),o=n.at((r+e)%n.length);if(!o)return;let i=this.camera(),s=Math.max(i.zoom,o.zooms?.[0]??0);(s>i.zoom||!Kn({left:0,top:0,...this.size},i.toScreen(o)))&&this.centre(o,s),this.mark({label:o,dot:o.dot},
!0)}press(e){let n=Sd/_n(this.canvas).k,r=(s,a)=>()=>this.behaviour.translateBy(wt(this.canvas),s*n,a*n),i={arrowleft:r(1,0),arrowright:r(-1,0),arrowup:r(0,1),arrowdown:r(0,-1),"+":()=>this.zoomBy(yn),
"=":()=>this.zoomBy(yn),"-":()=>this.zoomBy(1/yn),0:()=>this.reset(),n:()=>this.step(1),p:()=>this.step(-1),enter:()=>this.open(this.highlight),escape:()=>this.mark({},!1)}[e.key.toLowerCase()];!i||e.
ctrlKey||e.metaKey||e.altKey||(e.preventDefault(),i())}};var Mu="Arrow keys move, + and \u2212 zoom, N and P step to the next and previous name, and Enter opens it.";function jn({scene:t,takesWheel:e=!1,tools:n,...r}){let o=Ne(null),i=Ne(null),[s,a]=mr(null),
u=`${yt(r.title)}-view`;Ms(()=>{let m=new ao(o.current,t(),{key:u,takesWheel:e,show:a});return i.current=m,a(null),()=>m.close()},[t,u,e]);let c=f(A,{children:[n,f("button",{type:"button","aria-label":"\
Zoom in",onClick:()=>i.current?.zoomBy(yn),children:"+"}),f("button",{type:"button","aria-label":"Zoom out",onClick:()=>i.current?.zoomBy(1/yn),children:"\u2212"}),f("button",{type:"button",onClick:()=>i.
current?.reset(),children:"Reset"})]}),{subject:l,isPinned:d}=s??{};return f(an,{...r,tools:c,children:[f("canvas",{ref:o,tabIndex:0,role:"application","aria-label":`${r.title}. ${Mu}`}),f("p",{class:"\
keys","aria-hidden":"true",children:Mu}),f("div",{class:d?"subject pinned":"subject",role:"status",children:[l&&(d&&l.href?f("a",{href:l.href,children:l.title}):f("b",{children:l.title})),l&&f("small",
{children:l.detail})]})]})}var Oi=1.6,co=he(async()=>{let{steps:t,rows:e}=await J("dots");return Z(e).map(n=>Object.assign(n,{x:n.x/t,y:-n.y/t}))}),Ii=t=>({title:t.label,detail:q([`${B(t.kind)} ${t.cluster}`,$(t.size,"article"),
t.growth,...t.leaders.map(tt)]),href:Cn(t)});async function Pd(t){let e=Y("topic",t.topic)??Y("area",t.area),n=e&&`in ${e.label}`;if(t.article==null)return{title:"A record whose title this report has \
no room for",detail:q([t.year,n]),href:e&&Cn(e)};let r=(await rt()).articles[t.article],o=r.byline.slice(0,3).map(tt);return{title:Dt(r),detail:q([...o,r.year,n]),href:qe(r)}}var uo=t=>({x:t.x??0,y:-(t.
y??0)});function Ri(t,e,n){return{...e,text:Ot(_r(t.label),32),subject:Ii(t),zooms:n,isBold:t.kind==="area"}}function Ed(){let t=ge(U("topic"),e=>e.area);return U("area").flatMap(e=>{let n=t.get(e.cluster)??
[],r=a=>Ze(n,u=>u.size*uo(u)[a])/Ze(n,u=>u.size),[o,i]=[r("x"),r("y")],s=br(n.map(uo),a=>Math.hypot(a.x-o,a.y-i));return s?Ri(e,s,[0,Oi]):[]})}function ku(t,e,n=t.length){let r=Math.min(3.5,Math.max(.6,
130/Math.sqrt(n))),o=t.map(i=>({x:i.x,y:i.y,radius:r,colour:e(i),subject:()=>Pd(i)}));return[...o.filter(i=>i.colour===vt),...o.filter(i=>i.colour!==vt)]}var Nu=t=>t.length<M.placed?`The dots are a ra\
ndom sample of ${k(t.length)} of the ${$(M.placed,"record")}, and related ones lie close together.`:"Each dot is a record, and related ones lie close together.";function Su({dots:t}){let e=bt(()=>ca(t),
[t]),[n,r]=nt("colour",Object.keys(e)),{caption:o,legend:i,scene:s}=bt(()=>{let a=e[n](t);return{...a,scene:()=>({dots:ku(t,a.colourOf),labels:[...Ed(),...U("topic").map(c=>Ri(c,uo(c),[Oi,1/0]))],links:[],
swell:.55})}},[t,e,n]);return f(jn,{title:"Map of the field",caption:L(Nu(t),o,"Zoom in for topics."),legend:i,hidesLegend:n==="area",tools:f(ot,{label:"Colour by",options:Object.keys(e),value:n,set:r,
text:B}),scene:s,takesWheel:!0})}function Au({dots:t,one:e}){let n=e.area??e.cluster,r=bt(()=>()=>{let i=c=>(e.kind==="area"?c.area:c.topic)===e.cluster,s=c=>+(c.area===n)+ +(c===e),a=U("topic").sort(
(c,l)=>s(l)-s(c)),u=t.filter(c=>c.area===n);return{dots:ku(t,c=>i(c)?_e(n):vt,2*u.length),labels:a.map(c=>({...Ri(c,uo(c),[s(c)?0:Oi,1/0]),isBold:c===e})),links:[],frame:u.length>1?u:void 0,swell:.55}},
[t,e,n]),o=[[`this ${e.kind}`,_e(n)],["the rest of the field",vt]];return f(jn,{title:"On the map",caption:`${Nu(t)} The names are topics.`,legend:o,scene:r})}function Mt(t){return function(){return t}}function xe(t){return(t()-.5)*1e-6}function Td(t){return t.x+t.vx}function Od(t){return t.y+t.vy}function Tu(t){var e,n,r,o=1,i=1;typeof t!="function"&&(t=Mt(
t==null?1:+t));function s(){for(var c,l=e.length,d,m,h,y,_,g,p=0;p<i;++p)for(d=cn(e,Td,Od).visitAfter(a),c=0;c<l;++c)m=e[c],_=n[m.index],g=_*_,h=m.x+m.vx,y=m.y+m.vy,d.visit(b);function b(v,x,E,O,F){var z=v.
data,lt=v.r,V=_+lt;if(z){if(z.index>m.index){var ft=h-z.x-z.vx,st=y-z.y-z.vy,Q=ft*ft+st*st;Q<V*V&&(ft===0&&(ft=xe(r),Q+=ft*ft),st===0&&(st=xe(r),Q+=st*st),Q=(V-(Q=Math.sqrt(Q)))/Q*o,m.vx+=(ft*=Q)*(V=(lt*=
lt)/(g+lt)),m.vy+=(st*=Q)*V,z.vx-=ft*(V=1-V),z.vy-=st*V)}return}return x>h+V||O<h-V||E>y+V||F<y-V}}function a(c){if(c.data)return c.r=n[c.data.index];for(var l=c.r=0;l<4;++l)c[l]&&c[l].r>c.r&&(c.r=c[l].
r)}function u(){if(e){var c,l=e.length,d;for(n=new Array(l),c=0;c<l;++c)d=e[c],n[d.index]=+t(d,c,e)}}return s.initialize=function(c,l){e=c,r=l,u()},s.iterations=function(c){return arguments.length?(i=
+c,s):i},s.strength=function(c){return arguments.length?(o=+c,s):o},s.radius=function(c){return arguments.length?(t=typeof c=="function"?c:Mt(+c),u(),s):t},s}function Id(t){return t.index}function Pu(t,e){
var n=t.get(e);if(!n)throw new Error("node not found: "+e);return n}function Ou(t){var e=Id,n=d,r,o=Mt(30),i,s,a,u,c,l=1;t==null&&(t=[]);function d(g){return 1/Math.min(a[g.source.index],a[g.target.index])}
function m(g){for(var p=0,b=t.length;p<l;++p)for(var v=0,x,E,O,F,z,lt,V;v<b;++v)x=t[v],E=x.source,O=x.target,F=O.x+O.vx-E.x-E.vx||xe(c),z=O.y+O.vy-E.y-E.vy||xe(c),lt=Math.sqrt(F*F+z*z),lt=(lt-i[v])/lt*
g*r[v],F*=lt,z*=lt,O.vx-=F*(V=u[v]),O.vy-=z*V,E.vx+=F*(V=1-V),E.vy+=z*V}function h(){if(s){var g,p=s.length,b=t.length,v=new Map(s.map((E,O)=>[e(E,O,s),E])),x;for(g=0,a=new Array(p);g<b;++g)x=t[g],x.index=
g,typeof x.source!="object"&&(x.source=Pu(v,x.source)),typeof x.target!="object"&&(x.target=Pu(v,x.target)),a[x.source.index]=(a[x.source.index]||0)+1,a[x.target.index]=(a[x.target.index]||0)+1;for(g=
0,u=new Array(b);g<b;++g)x=t[g],u[g]=a[x.source.index]/(a[x.source.index]+a[x.target.index]);r=new Array(b),y(),i=new Array(b),_()}}function y(){if(s)for(var g=0,p=t.length;g<p;++g)r[g]=+n(t[g],g,t)}function _(){
if(s)for(var g=0,p=t.length;g<p;++g)i[g]=+o(t[g],g,t)}return m.initialize=function(g,p){s=g,c=p,h()},m.links=function(g){return arguments.length?(t=g,h(),m):t},m.id=function(g){return arguments.length?
(e=g,m):e},m.iterations=function(g){return arguments.length?(l=+g,m):l},m.strength=function(g){return arguments.length?(n=typeof g=="function"?g:Mt(+g),y(),m):n},m.distance=function(g){return arguments.
length?(o=typeof g=="function"?g:Mt(+g),_(),m):o},m}var Rd=1664525,Ld=1013904223,Eu=4294967296;function $d(){let t=1;return()=>(t=(Rd*t+Ld)%Eu)/Eu}function zd(t){return t.x}function Fd(t){return t.y}var Dd=10,
Hd=Math.PI*(3-Math.sqrt(5));function Iu(t){var e,n=1,r=.001,o=1-Math.pow(r,1/300),i=0,s=.6,a=new Map,u=Vn(d),c=De("tick","end"),l=$d();t==null&&(t=[]);function d(){m(),c.call("tick",e),n<r&&(u.stop(),
c.call("end",e))}function m(_){var g,p=t.length,b;_===void 0&&(_=1);for(var v=0;v<_;++v)for(n+=(i-n)*o,a.forEach(function(x){x(n)}),g=0;g<p;++g)b=t[g],b.fx==null?b.x+=b.vx*=s:(b.x=b.fx,b.vx=0),b.fy==null?
b.y+=b.vy*=s:(b.y=b.fy,b.vy=0);return e}function h(){for(var _=0,g=t.length,p;_<g;++_){if(p=t[_],p.index=_,p.fx!=null&&(p.x=p.fx),p.fy!=null&&(p.y=p.fy),isNaN(p.x)||isNaN(p.y)){var b=Dd*Math.sqrt(.5+_),
v=_*Hd;p.x=b*Math.cos(v),p.y=b*Math.sin(v)}(isNaN(p.vx)||isNaN(p.vy))&&(p.vx=p.vy=0)}}function y(_){return _.initialize&&_.initialize(t,l),_}return h(),e={tick:m,restart:function(){return u.restart(d),
e},stop:function(){return u.stop(),e},nodes:function(_){return arguments.length?(t=_,h(),a.forEach(y),e):t},alpha:function(_){return arguments.length?(n=+_,e):n},alphaMin:function(_){return arguments.
length?(r=+_,e):r},alphaDecay:function(_){return arguments.length?(o=+_,e):+o},alphaTarget:function(_){return arguments.length?(i=+_,e):i},velocityDecay:function(_){return arguments.length?(s=1-_,e):1-
s},randomSource:function(_){return arguments.length?(l=_,a.forEach(y),e):l},force:function(_,g){return arguments.length>1?(g==null?a.delete(_):a.set(_,y(g)),e):a.get(_)},find:function(_,g,p){var b=0,v=t.
length,x,E,O,F,z;for(p==null?p=1/0:p*=p,b=0;b<v;++b)F=t[b],x=_-F.x,E=g-F.y,O=x*x+E*E,O<p&&(z=F,p=O);return z},on:function(_,g){return arguments.length>1?(c.on(_,g),e):c.on(_)}}}function Ru(){var t,e,n,
r,o=Mt(-30),i,s=1,a=1/0,u=.81;function c(h){var y,_=t.length,g=cn(t,zd,Fd).visitAfter(d);for(r=h,y=0;y<_;++y)e=t[y],g.visit(m)}function l(){if(t){var h,y=t.length,_;for(i=new Array(y),h=0;h<y;++h)_=t[h],
i[_.index]=+o(_,h,t)}}function d(h){var y=0,_,g,p=0,b,v,x;if(h.length){for(b=v=x=0;x<4;++x)(_=h[x])&&(g=Math.abs(_.value))&&(y+=_.value,p+=g,b+=g*_.x,v+=g*_.y);h.x=b/p,h.y=v/p}else{_=h,_.x=_.data.x,_.
y=_.data.y;do y+=i[_.data.index];while(_=_.next)}h.value=y}function m(h,y,_,g){if(!h.value)return!0;var p=h.x-e.x,b=h.y-e.y,v=g-y,x=p*p+b*b;if(v*v/u<x)return x<a&&(p===0&&(p=xe(n),x+=p*p),b===0&&(b=xe(
n),x+=b*b),x<s&&(x=Math.sqrt(s*x)),e.vx+=p*h.value*r/x,e.vy+=b*h.value*r/x),!0;if(h.length||x>=a)return;(h.data!==e||h.next)&&(p===0&&(p=xe(n),x+=p*p),b===0&&(b=xe(n),x+=b*b),x<s&&(x=Math.sqrt(s*x)));
do h.data!==e&&(v=i[h.data.index]*r/x,e.vx+=p*v,e.vy+=b*v);while(h=h.next)}return c.initialize=function(h,y){t=h,n=y,l()},c.strength=function(h){return arguments.length?(o=typeof h=="function"?h:Mt(+h),
l(),c):o},c.distanceMin=function(h){return arguments.length?(s=h*h,c):Math.sqrt(s)},c.distanceMax=function(h){return arguments.length?(a=h*h,c):Math.sqrt(a)},c.theta=function(h){return arguments.length?
(u=h*h,c):Math.sqrt(u)},c}function Lu(t){var e=Mt(.1),n,r,o;typeof t!="function"&&(t=Mt(t==null?0:+t));function i(a){for(var u=0,c=n.length,l;u<c;++u)l=n[u],l.vx+=(o[u]-l.x)*r[u]*a}function s(){if(n){var a,u=n.length;for(r=new Array(
u),o=new Array(u),a=0;a<u;++a)r[a]=isNaN(o[a]=+t(n[a],a,n))?0:+e(n[a],a,n)}}return i.initialize=function(a){n=a,s()},i.strength=function(a){return arguments.length?(e=typeof a=="function"?a:Mt(+a),s(),
i):e},i.x=function(a){return arguments.length?(t=typeof a=="function"?a:Mt(+a),s(),i):t},i}function $u(t){var e=Mt(.1),n,r,o;typeof t!="function"&&(t=Mt(t==null?0:+t));function i(a){for(var u=0,c=n.length,
l;u<c;++u)l=n[u],l.vy+=(o[u]-l.y)*r[u]*a}function s(){if(n){var a,u=n.length;for(r=new Array(u),o=new Array(u),a=0;a<u;++a)r[a]=isNaN(o[a]=+t(n[a],a,n))?0:+e(n[a],a,n)}}return i.initialize=function(a){
n=a,s()},i.strength=function(a){return arguments.length?(e=typeof a=="function"?a:Mt(+a),s(),i):e},i.y=function(a){return arguments.length?(t=typeof a=="function"?a:Mt(+a),s(),i):t},i}var zu=120,Un=([t=[],e,n])=>t.map((r,o)=>({source:r,target:e[o],weight:n?.[o]??1}));function Fu(t,e,n){let r=Ee(t,a=>a.weight)||1,o=t.length>150?2.2:3.5,i=t.map(({subject:a,weight:u,colour:c})=>({x:Number.
NaN,y:Number.NaN,radius:o*(1+2.6*Math.sqrt(u/r)),colour:c,subject:()=>a}));Iu(i).force("links",Ou(e.map(({source:a,target:u})=>({source:a,target:u}))).distance(30)).force("apart",Ru().strength(-70).theta(
1.2)).force("room",Tu(a=>1.5*a.radius)).force("x",Lu().strength(.06)).force("y",$u().strength(.11)).alphaDecay(1-.005**(1/zu)).stop().tick(zu);let s=t.map(({label:a,subject:u,weight:c},l)=>({text:Ot(a,
34),subject:u,weight:c,dot:l,x:i[l].x,y:i[l].y})).sort((a,u)=>u.weight-a.weight);return{dots:i,labels:s,links:e,isDirected:n,swell:.3}}var $i=[["Tier 1: most cited",Rt],["Tier 2: cited",It],["Tier 3: not cited here",te]],Gu=t=>$i[(t??3)-1][1],Gd=5;function Vu({network:t}){let{title:e,caption:n,legend:r,nodes:o,links:i,headings:s,isDirected:a}=t,
u=bt(()=>()=>Fu(o,i,a),[o,i,a]),c=(m,h)=>({name:m,value:y=>o[y[h]].subject.title,show:y=>f("a",{href:o[y[h]].subject.href,children:o[y[h]].subject.title})}),l=[c(s[0],"source"),c(s[1],"target")];s[2]&&
l.push(N(s[2],m=>m.weight));let d=f(tn,{name:yt(e),summary:`As a table of ${$(i.length,"link")}`,children:f(I,{name:e,rows:i.toSorted((m,h)=>h.weight-m.weight),columns:l})});return f(jn,{title:e,caption:n,
legend:r,scene:u,after:d})}function Li({nodes:t,allNodes:e,edges:[n],allEdges:r},o){let i=[t<e&&`the first ${k(t)} of ${$(e,o)}`,n.length<r&&`${k(n.length)} of ${$(r,"link")}`];return i.some(Boolean)?
`It shows ${q(i,", and ")}.`:""}function Du(t,e,{articles:n}){let r=t.place==null?void 0:n[t.place],o=r??t,i=`${$(t.citations??0,"citation")} in its community`,s=q([...r?.byline.slice(0,3).map(tt)??[],
o.year,i]);return{subject:{title:Dt(o),detail:s,href:r?qe(r):Ae(o)[0]?.url},label:Dt(o),weight:t.citations??0,colour:e}}function Hu(t,e,n,{people:r}){let o=t.place==null?void 0:r[t.place],i=q([de(t.tier),
$(t.articles,"article"),`${$(t.citations??0,"citation")} here`]),s=tt(o??t);return{subject:{title:s,detail:i,href:o&&wr(o)},label:s,weight:e,colour:n}}function Vd({page:t,catalogue:e,neighbourLabel:n=""}){
let{citations:r,neighbour:o}=t,[i,s]=[Z(t.articles),Un(r.edges)],a={title:"Citations inside it",caption:L("Each dot is an article, larger the more it is cited here. Arrows point to the cited one.",Li(
r,"article")),legend:$i,nodes:i.map(l=>Du(l,Gu(l.tier),e)),links:s,headings:["Citing article","Cited article"],isDirected:!0};if(!o)return[a];let u=Z(o.articles).map(l=>Du(l,rn,e)),c={...a,title:"With\
 its closest neighbour",caption:L(`It shares ${$(o.citations,"citation")} with \u201C${Ot(n,90)}\u201D. Arrows point to the cited article.`,u.length<o.size&&`It shows the closest ${k(u.length)} of the\
 neighbour's ${k(o.size)} articles.`),legend:[["this community",It],["its neighbour",rn]],nodes:[...a.nodes.map(l=>({...l,colour:It})),...u],links:[...s,...Un(o.edges)]};return[a,c]}function Bd({page:t,
catalogue:e,team:n}){if(!n)return[];let[r,{authorCitations:o,coauthorships:i}]=[Z(t.authors),t],s=nn.slice(0,Math.min(Gd,n.coauthor_groups)),a=s.map((u,c)=>[c?`circle ${c+1}`:"the largest circle",u]);
return[{title:"Who cites whom",caption:L("Each dot is an author, larger the more they are cited here. Arrows point to the cited one.",Li(o,"author")),legend:$i,nodes:r.slice(0,o.nodes).map(u=>Hu(u,u.citations??
0,Gu(u.tier),e)),links:Un(o.edges),headings:["Citing author","Cited author","Citations"],isDirected:!0},{title:"Who writes with whom",caption:L("Each dot is an author, larger the more they wrote here.",
`Joint articles connect them in ${$(n.coauthor_groups,"circle")}, and the largest has ${$(n.largest_group,"author")}.`,Li(i,"author")),legend:n.coauthor_groups>s.length?[...a,["smaller circles",te]]:a,
nodes:r.map(u=>Hu(u,u.articles-1,s[u.coauthor_group-1]??te,e)),links:Un(i.edges),headings:["Author","Co-author","Joint articles"],isDirected:!1}]}function Bu(t){let e=[...Vd(t),...Bd(t)];return f("div",
{class:"pair",children:e.map(n=>f(Vu,{network:n},n.title))})}function Wu({communities:t}){let e=bt(()=>{let n=t.slice(0,M.mapCommunities),r=new Map(n.map((i,s)=>[i.cluster,s])),o=new Map([["selected",
Rt],["convergent",It],["in range",te],["too large",rn]]);return{title:"How they cite each other",caption:L("Each dot is a community, larger the more articles it has. Lines are their strongest links by\
 citation.",n.length<t.length&&`It shows the best ${k(n.length)} of ${k(t.length)}.`),legend:[...o].filter(([i])=>n.some(s=>s.stage===i)),nodes:n.map(i=>({subject:Ii(i),label:_r(i.label),weight:i.size,
colour:o.get(i.stage??"")??te})),links:fs.flatMap(({cluster:i,other:s,citations:a})=>{let[u,c]=[r.get(i),r.get(s)];return u===void 0||c===void 0?[]:{source:u,target:c,weight:a}}),headings:["Community",
"Other community","Citations"],isDirected:!1}},[t]);return f(Vu,{network:e})}var Ku={selected:["selected"],convergent:["selected","convergent"],"in range":["selected","convergent","in range"],"too large":["too large"]},ju=t=>U("community").filter(({stage:e})=>Ku[t].some(n=>n===
e));function Wd(){let[t,...e]=M.funnel,n={clusters:"Every group that the first method found, down to single articles.","in range":`Those of ${M.sizes.map(o=>k(o)).join(" to ")} articles.`,convergent:M.
twoMethods?"Those that a second method found too.":"Those that passed the run's tests.",selected:"The most densely linked of these."},r=e.map(({step:o,clusters:i,share:s})=>({name:B(o),value:k(i),meaning:`${n[o]}\
 They hold ${pt(s)} of all ${$(t.articles,"article")}.`}));return f(jt,{facts:r})}function Kd({options:t}){let[e,n]=nt("stage",t,t.includes("convergent")?"convergent":t[0]),r=bt(()=>ju(e),[e]),o=L(Ar[e],
"The best come first.",Lt(U("community").length,M.kinds.community.count,"cluster"));return f("div",{class:"explorer",children:[f(T,{title:$(r.length,"community"),caption:o,children:[f("div",{class:"to\
ols",children:f(ot,{label:"Stage",options:t,value:e,set:n,text:B})}),f(I,{name:"Communities",rows:r,columns:[...ne("community"),Pr,...Er],first:15})]}),f(Wu,{communities:r})]})}function zi({title:t,corpus:e}){
let n=Object.keys(Ku).filter(r=>ju(r).length);return f(A,{children:[f(j,{title:t,children:[L(e,gt.community)," The ",f("a",{href:G("evidence"),children:"evidence"})," shows how they were found."]}),M.
advice&&f("p",{class:"notice",children:M.advice}),f(Wd,{}),n.length>0&&f(Kd,{options:n})]})}var Fi=()=>f(ct,{title:"This run has no communities",children:"Communities need references between the recor\
ds."}),Uu=()=>_t("community")?f(zi,{title:"Communities"}):f(Fi,{});function jd({exhibit:{name:t,title:e,caption:n,svg:r,grid:o}}){let i=o&&f(en,{name:e,grid:o});return r?f(an,{title:e,caption:n,after:i&&f(tn,{name:t,summary:"As a table",children:i}),children:f("img",
{src:`data:image/svg+xml;base64,${r}`,alt:`${e}. ${n}`,width:520,height:310})}):f(T,{title:e,caption:n,children:i})}async function qu(){if(!_t("community"))return f(Fi,{});let t=await J("evidence"),e=n=>n.
map(r=>f(jd,{exhibit:r},r.name));return f(A,{children:[f(j,{title:"The evidence",children:["How the communities were found, in the tables and figures of Chandrasekharan et al. (2021) and under their n\
umbers there. MCL, Leiden and Graclus are methods that cut a network of citations into clusters. Each exhibit is also a file in the folder ",f("code",{children:"paper"}),", beside this report."]}),f("\
div",{class:"exhibits",children:e(t.filter(({svg:n})=>n))}),f("div",{class:"exhibits tables",children:e(t.filter(({svg:n})=>!n))})]})}async function Yu(){let{lines:t,notes:e,tables:n}=await J("quality");
return f("div",{class:"prose",children:[f(j,{title:"Data quality",children:"What went in, and what was left out, unmatched or missing."}),[M.synthetic,...e].map(r=>r&&f("p",{class:"notice",children:r},
r)),t.length>0&&f(T,{title:"How the input was read",children:t.map(r=>f("p",{children:r},r))}),n.map(({title:r,grid:o})=>f(T,{title:r,children:f(en,{name:r,grid:o})},r))]})}function Ud({paragraphs:t}){
let e=Ne(null),[n,r]=mr("");async function o(){try{await navigator.clipboard.writeText(t.join(`

`)),r("Copied.")}catch{getSelection()?.selectAllChildren(e.current),r("The text is selected. Press Ctrl+C or \u2318C to copy it.")}}return f(A,{children:[f("div",{class:"copyable",ref:e,children:t.map(
i=>f("p",{children:i},i))}),f("div",{class:"tools",children:[f("button",{type:"button",onClick:o,children:"Copy"}),f("span",{role:"status",children:n})]})]})}async function Xu(){let{paragraphs:t,works:e,
settings:n}=await J("methods");return f("div",{class:"prose",children:[f(j,{title:"Methods",children:"Text to adapt for a manuscript, with this run's settings and figures."}),f(T,{title:"What was done",
children:f(Ud,{paragraphs:t})}),e.length>0&&f(T,{title:"Works to cite",children:e.map(({text:r,doi:o})=>f("p",{children:[r," ",f("a",{href:`https://doi.org/${o}`,rel:"noreferrer",children:["doi:",o]})]},
o))}),f(T,{title:"Settings and library versions",children:f(en,{name:"Settings",grid:n})})]})}var Qu=t=>t?.new==null?"\u2013":f("a",{href:G(t.kind,t.new),children:t.new_label});function qd({kind:t,changes:e,notable:n}){let r=Je(e,l=>l.length,l=>l.change),o=["all",...r.keys()],[i,s]=nt("change",
o),a=`A group has grown or shrunk if its share of the corpus moved by a factor of ${n}. A split or a merger has a row for each part.`,u=[ut("New number",l=>l.new),{name:"Now",value:l=>l.new_label,show:Qu},
ut("Old number",l=>l.old),{name:"Before",value:l=>l.old_label},{name:"Change",value:l=>l.change,show:l=>f(Zt,{text:l.change}),meaning:a},N("Articles before",l=>l.old_size),N("Articles now",l=>l.new_size),
N("In both",l=>l.shared)],c=l=>`${B(l)} (${k(r.get(l)??e.length)})`;return f(T,{title:W(t),caption:gt[t],children:[f("div",{class:"tools",children:f(ot,{label:"Change",options:o,value:i,set:s,text:c})}),
f(I,{name:W(t),rows:e.filter(l=>["all",l.change].includes(i)),columns:u,first:20})]})}function Yd({leaders:t,changes:e,known:n}){let[r,o]=["old","new"].map(a=>new Map(e.toReversed().map(u=>[u[a],u]))),
i=a=>(a.change==="left"?r:o).get(a.cluster);return f(T,{title:"Who entered or left Tier 1",caption:we,children:f(I,{name:"Leaders",rows:t,columns:[{name:"Author",value:tt,show:a=>n.has(a.author_id)?f(
An,{person:a}):tt(a)},{name:"Change",value:a=>a.change,show:a=>f(Zt,{text:a.change})},{name:"In",value:a=>i(a)?.new_label,show:a=>Qu(i(a))}]})})}function Xd({found:t,known:e}){let n=je.filter(a=>t.groups.
kind?.includes(a)),[r,o]=nt("list",n,n.includes("topic")?"topic":n[0]),i=Z(t.groups).filter(a=>a.kind===r),s=Z(t.leaders).filter(a=>a.kind===r);return f(A,{children:[f(j,{title:"What changed",name:"Ch\
anges",children:L(...t.notes,!t.isWhole&&"The longest lists are cut short here; \u201Ccommfind compare\u201D writes them whole.")}),f("div",{class:"tools",children:f(ot,{label:"List",options:n,value:r,
set:o,text:W})}),f("div",{class:"stack",children:[r&&f(qd,{kind:r,changes:i,notable:t.notable}),s.length>0&&f(Yd,{leaders:s,changes:i,known:e})]})]})}async function Ju(){if(!Jt("changes"))return f(ct,
{title:"This run has not been compared",children:["Compare it with an earlier one by ",f("code",{children:"commfind compare OLD NEW"}),"."]});let[t,{people:e}]=await Promise.all([J("changes"),rt()]);return f(
Xd,{found:t,known:new Set(e.map(n=>n.author_id))})}function Di({kind:t,parts:e}){let n=`${W(t)} within it`;return e.length?f(T,{title:n,caption:gt[t],children:f(I,{name:W(t),rows:e,columns:ne(t)})}):null}function Zu({group:{kind:t,cluster:e,size:n},catalogue:r}){
let o=a=>a[`${t}_rank`]??n,i=r.articles.filter(a=>a[t]===e).sort((a,u)=>o(a)-o(u)),s=[...Ir,N("Cited here",a=>a[`${t}_citations`],`Citations from the other articles of this ${t}.`),ut("Citations",a=>a.
cited_by),ut("Tier",a=>a[`${t}_tier`]),be];return f(T,{title:"Leading articles",caption:Lt(i.length,n,"article"),children:f(I,{name:"Articles",rows:i,columns:s,first:8})})}function tc({group:t,team:e,
standings:n,catalogue:{people:r}}){let o=new Map([["1",e.tier1],["2",e.tier2],["3",e.tier3]].filter(([,m])=>m)),i=["all",...o.keys()],[s,a]=nt("tier",i),u=n.filter(m=>["all",`${m.tier}`].includes(s)),
c=[...re(m=>r[m.person]),Or(m=>m.tier,we),N("Articles",m=>m.articles),N("Cited by others",m=>m.citations_from_others,`Citations from articles of this ${t.kind} that they did not write.`),ut("All citat\
ions here",m=>m.citations),N("Last year",m=>m.last_year,void 0,String),N("PageRank",m=>r[m.person].pagerank,be.meaning,m=>k(m,2)),Tr],l=L(`Of its ${$(t.authors??0,"author")}, ${k(e.with_1_or_2_articles)}\
 have one or two articles here and ${k(e.with_5_or_more_articles)} have five or more.`,M.fractionalRank&&"They rank by tier, and then by citations that are shared among each article's authors.",Lt(u.length,
o.get(s)??t.authors,"author"));return f(T,{title:"Leading authors",caption:l,children:[f("div",{class:"tools",children:f(ot,{label:"Tier",options:i,value:s,set:a,text:m=>m==="all"?"All":`${de(Number(m))}\
 (${k(o.get(m))})`})}),f(I,{name:"Authors",rows:u,columns:c})]})}function ec({group:t,leading:e,catalogue:n}){let r=Tt.filter(l=>e.some(d=>d.role===l)),[o,i]=nt("behind",r);if(!o)return null;let s=e.filter(
l=>l.role===o),a=l=>n.organisations[o].find(d=>d.name===l)?.articles??Number.NaN,u=new Map(s.map(l=>[l,l.articles/l.known/(a(l.name)/(M.roles[o]?.known??1))])),c=[{name:B(o),value:l=>l.name,show:l=>f(
ye,{one:l})},N("Articles",l=>l.articles),N("Share",l=>l.articles/l.known,`Of the ${k(s[0].known)} that name one.`,pt),N("Against the corpus",l=>u.get(l),"At \xD72, it is twice as common here as in the wh\
ole corpus.",vn)];return f(T,{title:"Who stands behind it",caption:`${k(s[0].known)} of its ${$(t.size,"article")} name their ${o}.`,children:[f("div",{class:"tools",children:f(ot,{label:"Show",options:r,
value:o,set:i,text:W})}),f(I,{name:W(o),rows:s,columns:c})]})}function nc({works:t}){let e=[{name:"Work",value:r=>r.work,show:r=>f(A,{children:[r.work," ",f("small",{children:f(En,{work:{article_id:r.
cited,doi:r.work.match(/\b10\.\d{4,9}\/[^\s,\]]+/)?.[0]}})})]})},N("Cited here",r=>r.citations)];return t.length?f(T,{title:"What it builds on",caption:"The works that it cites most among those that t\
he corpus has no record of. A field's classics often stand here.",children:f(I,{name:"Outside works",rows:t,columns:e,first:5})}):null}function rc({kind:t,links:e}){let n=({other:o,label:i})=>{let s=Y(
t,o);return s?f(Pt,{group:s}):f("a",{href:G(t,o),children:[Ot(i??"",90)," (not listed)"]})},r=[ut("Number",o=>o.other),{name:B(t),value:o=>Y(t,o.other)?.label??o.label,show:n},N("Citations",o=>o.citations||
null,"Between the two, in both directions.")];return e.length?f(T,{title:"Closest neighbours",children:f(I,{name:"Neighbours",rows:e,columns:r,first:5})}):null}function oc({scores:t}){let e=[{name:"Sc\
ore",value:({score:n})=>n&&`${n}: ${M.scoreNames[n]}`},{name:"Keywords",value:n=>n.keywords},{name:"Relevance",value:n=>n.relevance}];return t.length?f(T,{title:"Review",caption:"Rated from titles and\
 abstracts alone.",children:f(I,{name:"Review",rows:t,columns:e})}):null}var Qd="This cluster is a star: nearly all its links run through one article, so it may be no community of people.";function Jd(t){let e=Ue(t),n=[e&&Ue(e),e].map(r=>r&&f(Pt,{group:r},r.kind));return[f(
"a",{href:G(""),children:"Overview"},"start"),...n,`${B(t.kind)} ${t.cluster}`]}function Zd({group:t}){let e=t.keywords?.split("; ")??[];return f(A,{children:[f(j,{title:t.label,name:`${B(t.kind)} ${t.
cluster}`,trail:Jd(t),children:[t.stage&&f(Zt,{text:t.stage})," ",L(t.stage?Ar[t.stage]:gt[t.kind],t.rank!=null&&`It ranks ${k(t.rank)} in the list.`,t.topic_share!=null&&`The topic named above holds ${pt(
t.topic_share)} of its articles.`)]}),e.length>0&&f("ul",{class:"chips","aria-label":"Keywords",children:e.map(n=>f("li",{children:f("a",{href:G("search",void 0,{q:n}),children:n})},n))}),t.star&&f("p",
{class:"notice",children:Qd})]})}function tp({group:t}){let e=[...Qo,...Er].filter(r=>!r.hidden&&r.value(t)!=null),n=`It went from ${[t.earlier_share,t.recent_share].map(r=>`${k(100*(r??0),2)}%`).join(
" to ")}.`;return f(jt,{facts:[{name:"Articles",value:k(t.size),meaning:t.kind==="community"?"":`${pt(t.size/M.records)} of all ${k(M.records)} records.`},t.first_year!=null&&{name:"Years",value:Kt(t.
first_year,t.last_year),meaning:`The median is ${t.median_year}.`},t.growth&&{name:"Growth",value:q([t.growth,Xo(t)]," "),meaning:`${Tn} ${n}`,isWide:!0},t.authors!=null&&{name:"Authors",value:k(t.authors)},
...e.map(({name:r,meaning:o,show:i})=>({name:r,meaning:o,value:i?.(t)}))]})}var ic=({cluster:t})=>f(A,{children:["To add its full page, run ",f("code",{children:["commfind report DIR --cluster ",t]}),
"."]});function ep({kind:t,cluster:e,catalogue:n}){let r=`${t==="community"?"Cluster":B(t)} ${e}`,o=n.articles.filter(i=>i[t]===e);return f(A,{children:[f(j,{title:`${r} has no page in this report`,name:r,
trail:[f("a",{href:G(""),children:"Overview"},"start"),r],children:t==="community"?f(A,{children:["It exists, but it is too small, too large or ranked too low to be listed. ",f(ic,{cluster:e})]}):f(A,
{children:["It exists, but only the largest are listed."," ",f("code",{children:["commfind show DIR --",t," ",e]})," ","describes it."]})}),o.length>0&&f($t,{articles:o,caption:n.isWhole?"":"Those tha\
t this report holds."})]})}function np({kind:t,id:e}){let{spans:n}=M.kinds[t],r=t==="community"?"cluster":t;return n.length?f(ct,{title:`This run has no ${r} ${e}`,children:["Its ",xn(r)," are numbere\
d from ",n[0][0]," to ",n.at(-1)?.[1],n.length>1&&", with gaps","."]}):f(ct,{title:`This run has no ${xn(t)}`})}async function sc(t,e){let n=/^\d+$/.test(e)?Number(e):Number.NaN;if(!ms(t,n))return f(np,
{kind:t,id:e});let[r,o]=[Y(t,n),await rt()];if(!r)return f(ep,{kind:t,cluster:n,catalogue:o});let i=t==="community",[s,a]=await Promise.all([J(`details-${t}`),J(`roles-${t}`)]),u=i&&Jt(`page-${n}`)&&await J(
`page-${n}`),[c]=kt(s.teams,"cluster",n),l=kt(s.neighbours,"cluster",n),d=new Map(kt(s.years,"cluster",n).map(({year:y,articles:_})=>[y,_])),m=t==="area"?"topic":"community",h=!i&&_t(m)?U(m).filter(y=>Ue(
y)===r):[];return f(A,{children:[f(Zd,{group:r}),f(tp,{group:r}),f("div",{class:"pair",children:[f("div",{class:"stack",children:[t==="area"&&f(Di,{kind:m,parts:h}),f(Zu,{group:r,catalogue:o}),t==="to\
pic"&&f(Di,{kind:m,parts:h}),f(nc,{works:kt(s.works,"cluster",n)}),f(rc,{kind:t,links:l}),f(oc,{scores:kt(s.scores,"cluster",n)})]}),f("div",{class:"stack",children:[c&&f(tc,{group:r,team:c,standings:kt(
a,"cluster",n),catalogue:o}),f(Nr,{counts:d}),f(ec,{group:r,leading:kt(s.organisations,"cluster",n),catalogue:o}),!i&&f(Au,{dots:await co(),one:r})]})]}),u&&f(Bu,{page:u,catalogue:o,team:c,neighbourLabel:Y(
t,l[0]?.other)?.label??l[0]?.label??""}),i&&!u&&f("p",{class:"notice",children:["To keep this file small, only the best communities have their networks. ",f(ic,{cluster:n})]})]})}var qn=t=>M.roles[t]?.known??0,ac=t=>`${k(qn(t))} of the ${$(M.records,"record")} name their ${t}.`,Hi=t=>[{name:t,value:e=>e.name,show:e=>f(ye,{one:e})},N("Articles",e=>e.articles)];function rp({catalogue:t,
roles:e}){let[n,r]=nt("role",e),o=t.organisations[n],i=N("Share",s=>s.articles/qn(n),`Of the ${k(qn(n))} records that name one. A record counts once for each that it names.`,pt);return f("div",{class:"\
prose",children:[f(j,{title:"Organisations",children:"Who stands behind the articles, as their addresses, funding notes and sources tell."}),f(T,{title:W(n),caption:L(ac(n),Lt(o.length,M.roles[n]?.count,
n)),children:[f("div",{class:"tools",children:f(ot,{label:"Show",options:e,value:n,set:r,text:W})}),f(I,{name:W(n),rows:o,columns:[...Hi(B(n)),i],first:25})]})]})}async function uc(){let t=Tt.filter(qn);
return t.length?f(rp,{catalogue:await rt(),roles:t}):f(ct,{title:"This run has no organisations",children:"Its input names no addresses, funders or journals."})}async function op(t,e){return(t.held.length>=
t.articles?Mn(t.held,r=>r.length,r=>r[e]):kt((await J(`details-${e}`)).organisations,"name",t.name).filter(({role:r})=>r===t.role).map(r=>[r.cluster,r.articles])).flatMap(([r,o])=>{let i=Y(e,r);return i?
{...i,count:o}:[]}).sort((r,o)=>o.count-r.count)}function ip({one:t,found:e}){let n=et.filter(s=>e[s].length),[r,o]=nt("list",n,n.includes("topic")?"topic":n[0]);if(!r)return null;let i=[...ee(r,!1),N(
"Its articles",s=>s.count),N("All articles",s=>s.size),$e];return f(T,{title:"Where its articles lie",caption:L(gt[r],t.held.length<t.articles&&"Only those in which it is among the leaders are listed."),
children:[f("div",{class:"tools",children:f(ot,{label:"List",options:n,value:r,set:o,text:W})}),f(I,{name:W(r),rows:e[r],columns:i})]})}function sp({one:t,catalogue:e}){let r=t.role==="institution"?kt(
e.posts,"institution",e.organisations.institution.indexOf(t)):[],o=r.length?r.map(a=>[e.people[a.person],a.articles]):Mn(t.held.flatMap(a=>a.authors),a=>a.length,a=>a),i=L(r.length?"The authors who gi\
ve it as their address.":"All the authors of its articles, wherever they work.",t.held.length<t.articles&&"Only the articles that this report holds are counted."),s=[...re(([a])=>a),N("Articles",([,a])=>a)];
return o.length?f(T,{title:"People",caption:i,children:f(I,{name:"People",rows:o.sort((a,u)=>u[1]-a[1]),columns:s})}):null}async function cc(t,e){let n=await rt(),r=n.organisations[t].find(i=>i.name===
e);if(!r)return f(ct,{title:`This report has no such ${t}`,sought:e,children:oe(n)});let o=Object.fromEntries(await Promise.all(et.map(async i=>[i,await op(r,i)])));return f(A,{children:[f(j,{title:e,
name:e,trail:[f("a",{href:G("organisations",void 0,{role:t}),children:W(t)},"all"),B(t)]}),f(jt,{facts:[{name:"Articles",value:k(r.articles),meaning:"In this corpus."},{name:"Share",value:pt(r.articles/
qn(t)),meaning:`Only the records that name one count: ${ac(t)}`}]}),f("div",{class:"pair wide-first",children:[f("div",{class:"stack",children:[f(ip,{one:r,found:o}),f($t,{articles:pe(r.held),all:r.articles})]}),
f("div",{class:"stack",children:[f(sp,{one:r,catalogue:n}),f(Lr,{articles:r.held,all:r.articles})]})]})]})}var Gi=q([$(M.records,"record"),me.length&&`of ${Kt(me[0].year,me.at(-1)?.year)}`]," ");function ap({dots:t}){let[e,n]=nt("list",["area","topic"]),r=M.records-M.placed,o=M.funnel.find(({step:i})=>i===
"convergent")?.clusters;return f(A,{children:[f(j,{title:M.title,children:[Gi,", sorted into ",$(M.kinds.area.count,"area")," and"," ",f("a",{href:G("topics"),children:$(M.kinds.topic.count,"topic")}),
"."," ",r>0&&`No topic fits ${k(r)} of them. `,o?f(A,{children:["Within them lie ",f("a",{href:G("communities"),children:$(o,"community")}),": tight groups of articles that cite each other."]}):!_t("c\
ommunity")&&"There are no communities, since those need references between the records."]}),f("div",{class:"explorer map-first",children:[f(Su,{dots:t}),f(T,{title:W(e),caption:gt[e],children:[f("div",
{class:"tools",children:f(ot,{label:"List",options:["area","topic"],value:e,set:n,text:W})}),f(I,{name:W(e),rows:U(e),columns:ne(e),first:25})]})]})]})}async function lc(){return _t("topic")?f(ap,{dots:await co()}):
_t("community")?f(zi,{title:M.title,corpus:`${Gi}.`}):f(A,{children:[f(j,{title:M.title,children:[Gi,". The run has neither topics nor communities; ",f("a",{href:G("quality"),children:"data quality"}),
" shows what the input lacks."]}),f($t,{articles:pe((await rt()).articles),all:M.articles})]})}function up(){let t=new Map(U("area").map(a=>[`${a.cluster}`,a.label])),e=["emerging","steady","fading"].
filter(a=>U("topic").some(u=>u.growth===a)),[n,r]=nt("area",["all",...t.keys()]),[o,i]=nt("growth",["all",...e]),s=U("topic").filter(a=>["all",`${a.area}`].includes(n)&&["all",a.growth].includes(o));return f(
A,{children:[f(j,{title:"Topics",children:L(gt.topic,Lt(U("topic").length,M.kinds.topic.count,"topic"))}),f(T,{title:$(s.length,"topic"),children:[f("div",{class:"tools",children:[f(ot,{label:"Area",options:[
"all",...t.keys()],value:n,set:r,text:a=>t.get(a)??"All"}),f(ot,{label:"Growth",options:["all",...e],value:o,set:i,text:B})]}),f(I,{name:"Topics",rows:s,columns:[...ne("topic"),Pr],first:25})]})]})}var fc=()=>_t(
"topic")?f(up,{}):f(ct,{title:"This run has no topics"});var Vt=et.includes("topic")?"topic":"community";function cp(){let[t,e]=nt("list",et,Vt),n=U(t).sort((r,o)=>(o.portfolio?.articles??0)-(r.portfolio?.articles??0));return f(T,{title:"Where it lies",caption:gt[t],
children:[f("div",{class:"tools",children:f(ot,{label:"List",options:et,value:t,set:e,text:W})}),f(I,{name:W(t),rows:n,columns:ne(t)})]})}function lp({leaders:t,catalogue:e}){let n=["all","supported",
"not supported"],[r,o]=nt("leaders",n),i=t.filter(u=>r==="all"||cr(u.person)>0==(r==="supported")),s=u=>{let c=Y(Vt,u.cluster);return c&&f(Pt,{group:c})},a=[...re(u=>e.people[u.person]),{name:B(Vt),value:u=>Y(
Vt,u.cluster)?.label,show:s},N("Articles there",u=>u.articles),Tr];return f(T,{title:"Leaders",caption:`The authors of the most cited articles of each ${Vt}, starting where the portfolio is largest.`,
children:[f("div",{class:"tools",children:f(ot,{label:"Show",options:n,value:r,set:o,text:B})}),f(I,{name:"Leaders",rows:i,columns:a})]})}var fp=({size:t,share:e,known:n})=>L(`It has ${$(t,"article")}\
, which is ${pt(e)} of all ${k(M.records)} records.`,n!=null&&`Only ${k(n)} of the records have the field that it was chosen by, so it may have more.`);async function hc(){if(!at)return f(ct,{title:"T\
his report has no portfolio",children:["Add one with ",f("code",{children:"commfind report DIR --portfolio FILE"}),"."]});let[t,e]=await Promise.all([rt(),J(`roles-${Vt}`)]),n=s=>Y(Vt,s.cluster)?.portfolio?.
articles??0,r=Z(e).filter(s=>s.tier===1).sort((s,a)=>n(a)-n(s)),o=U(Vt).filter(s=>s.portfolio?.gap),i=at.articles.map(s=>t.articles[s]);return f(A,{children:[f(j,{title:`Portfolio: ${at.name}`,name:"P\
ortfolio",children:[fp(at)," ",Vt==="topic"&&f("a",{href:G(""),children:"See it on the map."})]}),at.notes.map(s=>f("p",{class:"notice",children:s},s)),f("div",{class:"pair",children:[f("div",{class:"\
stack",children:[f(cp,{}),f($t,{articles:pe(i),all:at.size})]}),f("div",{class:"stack",children:[f(T,{title:"Emerging without it",caption:`The emerging ${W(Vt).toLowerCase()} that have no article of t\
he portfolio.`,children:f(I,{name:"Gaps",rows:o,columns:[...ee(Vt),On,$e],first:5})}),r.length>0&&f(lp,{leaders:r,catalogue:t}),at.missing>0&&f(T,{title:"Not found",caption:L("These lines of the list \
match no record.",Lt(at.notFound[0].values.length,at.missing,"line")),children:f(en,{name:"Not found",grid:at.notFound})})]})]})]})}var hp="ENTRIES",_c="KEYS",yc="VALUES";var Xn=class{constructor(e,n){let r=e._tree,o=Array.from(r.keys());this.set=e,this._type=n,this._path=o.length>0?[{node:r,keys:o}]:[]}next(){let e=this.dive();return this.backtrack(),e}dive(){for(;this.
_path.length>0;){let{node:e,keys:n}=Yn(this._path),r=Yn(n);if(r===""){if(e.has(""))return{done:!1,value:this.result()}}else{let o=e.get(r)||wc(e,r);if(o!==void 0&&o.size>0){this._path.push({node:o,keys:Array.
from(o.keys())});continue}}this.backtrack()}return{done:!0,value:void 0}}backtrack(){if(this._path.length===0)return;let e=Yn(this._path).keys;e.pop(),!(e.length>0)&&(this._path.pop(),this.backtrack())}key(){
return this.set._prefix+this._path.map(({keys:e})=>Yn(e)).filter(e=>e!=="").join("")}value(){return Yn(this._path).node.get("")}result(){switch(this._type){case yc:return this.value();case _c:return this.
key();default:return[this.key(),this.value()]}}[Symbol.iterator](){return this}},Yn=t=>t[t.length-1],wc=(t,e)=>{for(let n of t.keys())if(n!==""){if(e.startsWith(n)){let r=t.get(n);return e.length===n.
length?r:wc(r,e.slice(n.length))}if(n.startsWith(e)){let r=new Map;return r.set(n.slice(e.length),t.get(n)),r}}},mp=(t,e,n)=>{let r=new Map;if(e===void 0)return r;let o=e.length+1,i=o+n,s=new Uint8Array(
i*o).fill(n+1);for(let a=0;a<o;++a)s[a]=a;for(let a=1;a<i;++a)s[a*o]=a;return bc(t,e,n,r,s,1,o,""),r},bc=(t,e,n,r,o,i,s,a)=>{let u=i*s;t:for(let c of t.keys())if(c===""){let l=o[u-1];l<=n&&r.set(a,[t.
get(c),l])}else{let l=i;for(let d=0;d<c.length;++d,++l){let m=c[d],h=s*l,y=h-s,_=o[h],g=Math.max(0,l-n-1),p=Math.min(s-1,l+n);for(let b=g;b<p;++b){let v=m!==e[b],x=o[y+b]+ +v,E=o[y+b+1]+1,O=o[h+b]+1,F=o[h+
b+1]=Math.min(x,E,O);F<_&&(_=F)}if(_>n)continue t}bc(t.get(c),e,n,r,o,l,s,a+c)}},Qn=class t{constructor(e=new Map,n=""){this._size=void 0,this._tree=e,this._prefix=n}atPrefix(e){if(!e.startsWith(this.
_prefix))throw new Error("Mismatched prefix");let[n,r]=mo(this._tree,e.slice(this._prefix.length));if(n===void 0){let[o,i]=qi(r);for(let s of o.keys())if(s!==""&&s.startsWith(i)){let a=new Map;return a.
set(s.slice(i.length),o.get(s)),new t(a,e)}}return new t(n,e)}clear(){this._size=void 0,this._tree.clear()}delete(e){return this._size=void 0,dp(this._tree,e)}entries(){return new Xn(this,hp)}forEach(e){
for(let[n,r]of this)e(n,r,this)}fuzzyGet(e,n){return mp(this._tree,e,n)}get(e){if(this._prefix){if(!e.startsWith(this._prefix))return;e=e.slice(this._prefix.length)}let n=ji(this._tree,e);return n!==void 0?
n.get(""):void 0}has(e){if(this._prefix){if(!e.startsWith(this._prefix))return!1;e=e.slice(this._prefix.length)}let n=ji(this._tree,e);return n!==void 0&&n.has("")}keys(){return new Xn(this,_c)}set(e,n){
if(typeof e!="string")throw new Error("key must be a string");return this._size=void 0,Vi(this._tree,e).set("",n),this}get size(){if(this._size)return this._size;this._size=0;let e=this.entries();for(;!e.
next().done;)this._size+=1;return this._size}update(e,n){if(typeof e!="string")throw new Error("key must be a string");this._size=void 0;let r=Vi(this._tree,e);return r.set("",n(r.get(""))),this}fetch(e,n){
if(typeof e!="string")throw new Error("key must be a string");this._size=void 0;let r=Vi(this._tree,e),o=r.get("");return o===void 0&&r.set("",o=n()),o}values(){return new Xn(this,yc)}[Symbol.iterator](){
return this.entries()}static from(e){let n=new t;for(let[r,o]of e)n.set(r,o);return n}static fromObject(e){return t.from(Object.entries(e))}},mo=(t,e,n=[])=>{if(e.length===0||t==null)return[t,n];for(let r of t.
keys())if(r!==""&&e.startsWith(r))return n.push([t,r]),mo(t.get(r),e.slice(r.length),n);return n.push([t,e]),mo(void 0,"",n)},ji=(t,e)=>{if(e.length===0||t==null)return t;for(let n of t.keys())if(n!==
""&&e.startsWith(n))return ji(t.get(n),e.slice(n.length))},Vi=(t,e)=>{let n=e.length;t:for(let r=0;t&&r<n;){for(let i of t.keys())if(i!==""&&e[r]===i[0]){let s=Math.min(n-r,i.length),a=1;for(;a<s&&e[r+
a]===i[a];)++a;let u=t.get(i);if(a===i.length)t=u;else{let c=new Map;c.set(i.slice(a),u),t.set(e.slice(r,r+a),c),t.delete(i),t=c}r+=a;continue t}let o=new Map;return t.set(e.slice(r),o),o}return t},dp=(t,e)=>{
let[n,r]=mo(t,e);if(n!==void 0){if(n.delete(""),n.size===0)vc(r);else if(n.size===1){let[o,i]=n.entries().next().value;xc(r,o,i)}}},vc=t=>{if(t.length===0)return;let[e,n]=qi(t);if(e.delete(n),e.size===
0)vc(t.slice(0,-1));else if(e.size===1){let[r,o]=e.entries().next().value;r!==""&&xc(t.slice(0,-1),r,o)}},xc=(t,e,n)=>{if(t.length===0)return;let[r,o]=qi(t);r.set(o+e,n),r.delete(o)},qi=t=>t[t.length-
1],Yi="or",Cc="and",pp="and_not",Jn=class t{constructor(e){if(e?.fields==null)throw new Error('MiniSearch: option "fields" must be provided');let n=e.autoVacuum==null||e.autoVacuum===!0?Ki:e.autoVacuum;
this._options={...Wi,...e,autoVacuum:n,searchOptions:{...mc,...e.searchOptions||{}},autoSuggestOptions:{...bp,...e.autoSuggestOptions||{}}},this._index=new Qn,this._documentCount=0,this._documentIds=new Map,
this._idToShortId=new Map,this._fieldIds={},this._fieldLength=new Map,this._avgFieldLength=[],this._nextId=0,this._storedFields=new Map,this._dirtCount=0,this._currentVacuum=null,this._enqueuedVacuum=
null,this._enqueuedVacuumConditions=ho,this.addFields(this._options.fields)}add(e){let{extractField:n,stringifyField:r,tokenize:o,processTerm:i,fields:s,idField:a}=this._options,u=n(e,a);if(u==null)throw new Error(
`MiniSearch: document does not have ID field "${a}"`);if(this._idToShortId.has(u))throw new Error(`MiniSearch: duplicate ID ${u}`);let c=this.addDocumentId(u);this.saveStoredFields(c,e);for(let l of s){
let d=n(e,l);if(d==null)continue;let m=o(r(d,l),l),h=this._fieldIds[l],y=new Set(m).size;this.addFieldLength(c,h,this._documentCount-1,y);for(let _ of m){let g=i(_,l);if(Array.isArray(g))for(let p of g)
this.addTerm(h,c,p);else g&&this.addTerm(h,c,g)}}}addAll(e){for(let n of e)this.add(n)}addAllAsync(e,n={}){let{chunkSize:r=10}=n,o={chunk:[],promise:Promise.resolve()},{chunk:i,promise:s}=e.reduce(({chunk:a,
promise:u},c,l)=>(a.push(c),(l+1)%r===0?{chunk:[],promise:u.then(()=>new Promise(d=>setTimeout(d,0))).then(()=>this.addAll(a))}:{chunk:a,promise:u}),o);return s.then(()=>this.addAll(i))}remove(e){let{
tokenize:n,processTerm:r,extractField:o,stringifyField:i,fields:s,idField:a}=this._options,u=o(e,a);if(u==null)throw new Error(`MiniSearch: document does not have ID field "${a}"`);let c=this._idToShortId.
get(u);if(c==null)throw new Error(`MiniSearch: cannot remove document with ID ${u}: it is not in the index`);for(let l of s){let d=o(e,l);if(d==null)continue;let m=n(i(d,l),l),h=this._fieldIds[l],y=new Set(
m).size;this.removeFieldLength(c,h,this._documentCount,y);for(let _ of m){let g=r(_,l);if(Array.isArray(g))for(let p of g)this.removeTerm(h,c,p);else g&&this.removeTerm(h,c,g)}}this._storedFields.delete(
c),this._documentIds.delete(c),this._idToShortId.delete(u),this._fieldLength.delete(c),this._documentCount-=1}removeAll(e){if(e)for(let n of e)this.remove(n);else{if(arguments.length>0)throw new Error(
"Expected documents to be present. Omit the argument to remove all documents.");this._index=new Qn,this._documentCount=0,this._documentIds=new Map,this._idToShortId=new Map,this._fieldLength=new Map,this.
_avgFieldLength=[],this._storedFields=new Map,this._nextId=0,this._currentVacuum=null,this._enqueuedVacuum=null,this._enqueuedVacuumConditions=ho,this._dirtCount=0}}discard(e){let n=this._idToShortId.
get(e);if(n==null)throw new Error(`MiniSearch: cannot discard document with ID ${e}: it is not in the index`);this._idToShortId.delete(e),this._documentIds.delete(n),this._storedFields.delete(n),(this.
_fieldLength.get(n)||[]).forEach((r,o)=>{this.removeFieldLength(n,o,this._documentCount,r)}),this._fieldLength.delete(n),this._documentCount-=1,this._dirtCount+=1,this.maybeAutoVacuum()}maybeAutoVacuum(){
if(this._options.autoVacuum===!1)return;let{minDirtFactor:e,minDirtCount:n,batchSize:r,batchWait:o}=this._options.autoVacuum;this.conditionalVacuum({batchSize:r,batchWait:o},{minDirtCount:n,minDirtFactor:e})}discardAll(e){
let n=this._options.autoVacuum;try{this._options.autoVacuum=!1;for(let r of e)this.discard(r)}finally{this._options.autoVacuum=n}this.maybeAutoVacuum()}replace(e){let{idField:n,extractField:r}=this._options,
o=r(e,n);this.discard(o),this.add(e)}vacuum(e={}){return this.conditionalVacuum(e)}conditionalVacuum(e,n){return this._currentVacuum?(this._enqueuedVacuumConditions=this._enqueuedVacuumConditions&&n,this.
_enqueuedVacuum!=null?this._enqueuedVacuum:(this._enqueuedVacuum=this._currentVacuum.then(()=>{let r=this._enqueuedVacuumConditions;return this._enqueuedVacuumConditions=ho,this.performVacuuming(e,r)}),
this._enqueuedVacuum)):this.vacuumConditionsMet(n)===!1?Promise.resolve():(this._currentVacuum=this.performVacuuming(e),this._currentVacuum)}async performVacuuming(e,n){let r=this._dirtCount,o=this._index;
if(this.vacuumConditionsMet(n)){let i=e.batchSize||Ui.batchSize,s=e.batchWait||Ui.batchWait,a=1;for(let[u,c]of this._index){if(this._index!==o)return;for(let[l,d]of c)for(let[m]of d)this._documentIds.
has(m)||(d.size<=1?c.delete(l):d.delete(m));this._index.get(u).size===0&&this._index.delete(u),a%i===0&&await new Promise(l=>setTimeout(l,s)),a+=1}this._dirtCount-=r}await null,this._currentVacuum=this.
_enqueuedVacuum,this._enqueuedVacuum=null}vacuumConditionsMet(e){if(e==null)return!0;let{minDirtCount:n,minDirtFactor:r}=e;return n=n||Ki.minDirtCount,r=r||Ki.minDirtFactor,this.dirtCount>=n&&this.dirtFactor>=
r}get isVacuuming(){return this._currentVacuum!=null}get dirtCount(){return this._dirtCount}get dirtFactor(){return this._dirtCount/(1+this._documentCount+this._dirtCount)}has(e){return this._idToShortId.
has(e)}getStoredFields(e){let n=this._idToShortId.get(e);if(n!=null)return this._storedFields.get(n)}search(e,n={}){let{searchOptions:r}=this._options,o={...r,...n},i=this.executeQuery(e,n),s=[];for(let[
a,u]of i){let c=this.makeResult(a,u);(o.filter==null||o.filter(c))&&s.push(c)}return e===t.wildcard&&o.boostDocument==null||s.sort(pc),s}autoSuggest(e,n={}){n={...this._options.autoSuggestOptions,...n};
let r=new Map;for(let{score:i,terms:s}of this.search(e,n)){let a=s.join(" "),u=r.get(a);u!=null?(u.score+=i,u.count+=1):r.set(a,{score:i,terms:s,count:1})}let o=[];for(let[i,{score:s,terms:a,count:u}]of r)
o.push({suggestion:i,terms:a,score:s/u});return o.sort(pc),o}get documentCount(){return this._documentCount}get termCount(){return this._index.size}static loadJSON(e,n){if(n==null)throw new Error("Min\
iSearch: loadJSON should be given the same options used when serializing the index");return this.loadJS(JSON.parse(e),n)}static async loadJSONAsync(e,n){if(n==null)throw new Error("MiniSearch: loadJSO\
N should be given the same options used when serializing the index");return this.loadJSAsync(JSON.parse(e),n)}static getDefault(e){if(Wi.hasOwnProperty(e))return Bi(Wi,e);throw new Error(`MiniSearch: \
unknown option "${e}"`)}static loadJS(e,n){let{index:r,documentIds:o,fieldLength:i,storedFields:s,serializationVersion:a}=e,u=this.instantiateMiniSearch(e,n);u._documentIds=lo(o),u._fieldLength=lo(i),
u._storedFields=lo(s);for(let[c,l]of u._documentIds)u._idToShortId.set(l,c);for(let[c,l]of r){let d=new Map;for(let m of Object.keys(l)){let h=l[m];a===1&&(h=h.ds),d.set(parseInt(m,10),lo(h))}u._index.
set(c,d)}return u}static async loadJSAsync(e,n){let{index:r,documentIds:o,fieldLength:i,storedFields:s,serializationVersion:a}=e,u=this.instantiateMiniSearch(e,n);u._documentIds=await fo(o),u._fieldLength=
await fo(i),u._storedFields=await fo(s);for(let[l,d]of u._documentIds)u._idToShortId.set(d,l);let c=0;for(let[l,d]of r){let m=new Map;for(let h of Object.keys(d)){let y=d[h];a===1&&(y=y.ds),m.set(parseInt(
h,10),await fo(y))}++c%1e3===0&&await Mc(0),u._index.set(l,m)}return u}static instantiateMiniSearch(e,n){let{documentCount:r,nextId:o,fieldIds:i,averageFieldLength:s,dirtCount:a,serializationVersion:u}=e;
if(u!==1&&u!==2)throw new Error("MiniSearch: cannot deserialize an index created with an incompatible version");let c=new t(n);return c._documentCount=r,c._nextId=o,c._idToShortId=new Map,c._fieldIds=
i,c._avgFieldLength=s,c._dirtCount=a||0,c._index=new Qn,c}executeQuery(e,n={}){if(e===t.wildcard)return this.executeWildcardQuery(n);if(typeof e!="string"){let m={...n,filter:void 0,...e,queries:void 0},
h=e.queries.map(_=>this.executeQuery(_,m)),y=this.combineResults(h,m.combineWith);if(m.filter)for(let[_,g]of y){let p=this.makeResult(_,g);m.filter(p)||y.delete(_)}return y}let{tokenize:r,processTerm:o,
searchOptions:i}=this._options,s={tokenize:r,processTerm:o,...i,...n},{tokenize:a,processTerm:u}=s,d=a(e).flatMap(m=>u(m)).filter(m=>!!m).map(wp(s)).map(m=>this.executeQuerySpec(m,s));return this.combineResults(
d,s.combineWith)}executeQuerySpec(e,n){let r={...this._options.searchOptions,...n},o=(r.fields||this._options.fields).reduce((_,g)=>({..._,[g]:Bi(r.boost,g)||1}),{}),{boostDocument:i,weights:s,maxFuzzy:a,
bm25:u}=r,{fuzzy:c,prefix:l}={...mc.weights,...s},d=this._index.get(e.term),m=this.termResults(e.term,e.term,1,e.termBoost,d,o,i,u),h,y;if(e.prefix&&(h=this._index.atPrefix(e.term)),e.fuzzy){let _=e.fuzzy===
!0?.2:e.fuzzy,g=_<1?Math.min(a,Math.round(e.term.length*_)):_;g&&(y=this._index.fuzzyGet(e.term,g))}if(h)for(let[_,g]of h){let p=_.length-e.term.length;if(!p)continue;y?.delete(_);let b=l*_.length/(_.
length+.3*p);this.termResults(e.term,_,b,e.termBoost,g,o,i,u,m)}if(y)for(let _ of y.keys()){let[g,p]=y.get(_);if(!p)continue;let b=c*_.length/(_.length+p);this.termResults(e.term,_,b,e.termBoost,g,o,i,
u,m)}return m}executeWildcardQuery(e){let n=new Map,r={...this._options.searchOptions,...e};for(let[o,i]of this._documentIds){let s=r.boostDocument?r.boostDocument(i,"",this._storedFields.get(o)):1;n.
set(o,{score:s,terms:[],match:{}})}return n}combineResults(e,n=Yi){if(e.length===0)return new Map;let r=n.toLowerCase(),o=gp[r];if(!o)throw new Error(`Invalid combination operator: ${n}`);return e.reduce(
o)||new Map}toJSON(){let e=[];for(let[n,r]of this._index){let o={};for(let[i,s]of r)o[i]=Object.fromEntries(s);e.push([n,o])}return{documentCount:this._documentCount,nextId:this._nextId,documentIds:Object.
fromEntries(this._documentIds),fieldIds:this._fieldIds,fieldLength:Object.fromEntries(this._fieldLength),averageFieldLength:this._avgFieldLength,storedFields:Object.fromEntries(this._storedFields),dirtCount:this.
_dirtCount,index:e,serializationVersion:2}}termResults(e,n,r,o,i,s,a,u,c=new Map){if(i==null)return c;for(let l of Object.keys(s)){let d=s[l],m=this._fieldIds[l],h=i.get(m);if(h==null)continue;let y;if(this.
_dirtCount===0)y=h.size;else{y=0;for(let g of h.keys())this._documentIds.has(g)?y+=1:(this.removeTerm(m,g,n),h.delete(g))}let _=this._avgFieldLength[m];for(let g of h.keys()){let p=a?a(this._documentIds.
get(g),n,this._storedFields.get(g)):1;if(!p)continue;let b=h.get(g),v=this._fieldLength.get(g)[m],x=yp(b,y,this._documentCount,v,_,u),E=r*o*d*p*x,O=c.get(g);if(O){O.score+=E,vp(O.terms,e);let F=Bi(O.match,
n);F?F.push(l):O.match[n]=[l]}else c.set(g,{score:E,terms:[e],match:{[n]:[l]}})}}return c}makeResult(e,{score:n,terms:r,match:o}){let i=r.length||1,s={id:this._documentIds.get(e),score:n*i,terms:Object.
keys(o),queryTerms:r,match:o};return Object.assign(s,this._storedFields.get(e)),s}addTerm(e,n,r){let o=this._index.fetch(r,gc),i=o.get(e);if(i==null)i=new Map,i.set(n,1),o.set(e,i);else{let s=i.get(n);
i.set(n,(s||0)+1)}}removeTerm(e,n,r){if(!this._index.has(r)){this.warnDocumentChanged(n,e,r);return}let o=this._index.fetch(r,gc),i=o.get(e);i==null||i.get(n)==null?this.warnDocumentChanged(n,e,r):i.get(
n)<=1?i.size<=1?o.delete(e):i.delete(n):i.set(n,i.get(n)-1),this._index.get(r).size===0&&this._index.delete(r)}warnDocumentChanged(e,n,r){for(let o of Object.keys(this._fieldIds))if(this._fieldIds[o]===
n){this._options.logger("warn",`MiniSearch: document with ID ${this._documentIds.get(e)} has changed before removal: term "${r}" was not present in field "${o}". Removing a document after it has chang\
ed can corrupt the index!`,"version_conflict");return}}addDocumentId(e){let n=this._nextId;return this._idToShortId.set(e,n),this._documentIds.set(n,e),this._documentCount+=1,this._nextId+=1,n}addFields(e){
for(let n=0;n<e.length;n++)this._fieldIds[e[n]]=n}addFieldLength(e,n,r,o){let i=this._fieldLength.get(e);i==null&&this._fieldLength.set(e,i=[]),i[n]=o;let a=(this._avgFieldLength[n]||0)*r+o;this._avgFieldLength[n]=
a/(r+1)}removeFieldLength(e,n,r,o){if(r===1){this._avgFieldLength[n]=0;return}let i=this._avgFieldLength[n]*r-o;this._avgFieldLength[n]=i/(r-1)}saveStoredFields(e,n){let{storeFields:r,extractField:o}=this.
_options;if(r==null||r.length===0)return;let i=this._storedFields.get(e);i==null&&this._storedFields.set(e,i={});for(let s of r){let a=o(n,s);a!==void 0&&(i[s]=a)}}};Jn.wildcard=Symbol("*");var Bi=(t,e)=>Object.
prototype.hasOwnProperty.call(t,e)?t[e]:void 0,gp={[Yi]:(t,e)=>{for(let n of e.keys()){let r=t.get(n);if(r==null)t.set(n,e.get(n));else{let{score:o,terms:i,match:s}=e.get(n);r.score=r.score+o,r.match=
Object.assign(r.match,s),dc(r.terms,i)}}return t},[Cc]:(t,e)=>{let n=new Map;for(let r of e.keys()){let o=t.get(r);if(o==null)continue;let{score:i,terms:s,match:a}=e.get(r);dc(o.terms,s),n.set(r,{score:o.
score+i,terms:o.terms,match:Object.assign(o.match,a)})}return n},[pp]:(t,e)=>{for(let n of e.keys())t.delete(n);return t}},_p={k:1.2,b:.7,d:.5},yp=(t,e,n,r,o,i)=>{let{k:s,b:a,d:u}=i;return Math.log(1+
(n-e+.5)/(e+.5))*(u+t*(s+1)/(t+s*(1-a+a*r/o)))},wp=t=>(e,n,r)=>{let o=typeof t.fuzzy=="function"?t.fuzzy(e,n,r):t.fuzzy||!1,i=typeof t.prefix=="function"?t.prefix(e,n,r):t.prefix===!0,s=typeof t.boostTerm==
"function"?t.boostTerm(e,n,r):1;return{term:e,fuzzy:o,prefix:i,termBoost:s}},Wi={idField:"id",extractField:(t,e)=>t[e],stringifyField:(t,e)=>t.toString(),tokenize:t=>t.split(xp),processTerm:t=>t.toLowerCase(),
fields:void 0,searchOptions:void 0,storeFields:[],logger:(t,e)=>{typeof console?.[t]=="function"&&console[t](e)},autoVacuum:!0},mc={combineWith:Yi,prefix:!1,fuzzy:!1,maxFuzzy:6,boost:{},weights:{fuzzy:.45,
prefix:.375},bm25:_p},bp={combineWith:Cc,prefix:(t,e,n)=>e===n.length-1},Ui={batchSize:1e3,batchWait:10},ho={minDirtFactor:.1,minDirtCount:20},Ki={...Ui,...ho},vp=(t,e)=>{t.includes(e)||t.push(e)},dc=(t,e)=>{
for(let n of e)t.includes(n)||t.push(n)},pc=({score:t},{score:e})=>e-t,gc=()=>new Map,lo=t=>{let e=new Map;for(let n of Object.keys(t))e.set(parseInt(n,10),t[n]);return e},fo=async t=>{let e=new Map,n=0;
for(let r of Object.keys(t))e.set(parseInt(r,10),t[r]),++n%1e3===0&&await Mc(0);return e},Mc=t=>new Promise(e=>setTimeout(e,t)),xp=/[\n\r\p{Z}\p{P}]+/u;var kc={\u00F8:"o",\u0142:"l",\u0111:"d",\u0131:"i",\u00E6:"ae",\u0153:"oe",\u00F0:"d",\u00FE:"th",\u00DF:"ss"},Cp=new RegExp(`[${Object.keys(kc).join("")}]`,"g"),Mp=/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu,
kp=/[\p{L}\p{N}\p{M}]+/gu,Np=/["“”„«»]([^"“”„«»]+)["“”„«»]/g,Sp=t=>t.length>4&&/[^s]s$/.test(t)?t.slice(0,-1):t;function Zn(t){return(t.normalize("NFKD").replace(/[\u0300-\u036f]/g,
"").toLowerCase().replace(Cp,r=>kc[r]).replace(Mp," $& ").match(kp)??[]).map(Sp)}var Nc=t=>[...t.matchAll(Np)].map(e=>e[1]);function po(t){let e=` ${Zn(t).join(" ")} `;return n=>` ${Zn(n).join(" ")} `.
includes(e)}var Ap=/^(?:(area|topic|community|cluster)\s*)?#?(\d+)$/i,Sc=/^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s*|pmid:?\s*|arxiv:\s*)/,Pp=3;async function go(t,e,n){let r=new Jn({fields:["text"],extractField:(o,i)=>i===
"id"?o:e(t[o]),tokenize:Zn,processTerm:o=>o,searchOptions:{combineWith:"AND",prefix:o=>o.length>=Pp&&!/^\d+$/.test(o),boostDocument:o=>Math.log(Math.E+n(t[o]))}});return await r.addAllAsync([...t.keys()],
{chunkSize:5e3}),o=>{let i=Nc(o).map(po);return r.search(o).map(({id:a})=>t[a]).filter(a=>i.every(u=>u(e(a))))}}function Ep(t,e){return[...new Set([...t.filter(e),...t])]}function Tp(t){let[,e,n]=t.match(
Ap)??[],r=e?[e.toLowerCase().replace("cluster","community")]:et;return n?r.flatMap(U).filter(o=>o.cluster===Number(n)):[]}function Op(t,e){return et.flatMap(n=>{let r=Je(e,i=>i.length,i=>i[n]),o=i=>r.
get(i.cluster)??0;return U(n).filter(i=>t.has(i)||o(i)).sort((i,s)=>Number(t.has(s))-Number(t.has(i))||o(s)-o(i)).map(i=>({...i,hits:o(i)}))})}var _o=he(async()=>{let{articles:t,people:e,organisations:n}=await rt(),
r=u=>q([u.title,...new Set([...u.authors,...u.byline].map(tt)),u.year]," "),[o,i,s,a]=await Promise.all([go(et.flatMap(U),u=>q([u.label,u.keywords]," "),u=>u.size),go(t,r,u=>u.cited_by??0),go(e,u=>[...new Set(
yr(u).flatMap(Zn))].join(" "),u=>u.articles**2),go(Tt.flatMap(u=>n[u]),u=>u.name,u=>u.articles)]);return u=>{let c=u.trim(),l=c.toLowerCase().replace(Sc,""),d=v=>v?.toLowerCase().replace(Sc,"")===l,[m,
h]=[po(c),v=>po(v.title??c)(c)],y=i(c),_=s(c),g=y.slice(0,_.length?0:200).filter(v=>m(v.title??"")),p=t.filter(v=>d(v.article_id)||d(v.doi)),b=[...new Set([...p,...Ep(g,h),...y])];return{groups:Op(new Set(
[...Tp(c),...o(c)]),b),articles:b,people:[...new Set([...e.filter(v=>d(v.author_id)),..._])],organisations:a(c)}}});var Ip="Search finds words of titles and labels, people, organisations, ids and DOIs. All words must occur, and quotes keep a phrase together.";function Rp({kind:t,found:e}){let n=e.filter(o=>o.kind===
t),r=[...ee(t,!1),N("Found here",o=>o.hits||null,"How many of the found articles it holds."),On,$e];return n.length?f(T,{title:W(t),children:f(I,{name:W(t),rows:n,columns:r,first:t==="topic"?5:3})}):null}
function Lp({find:t,catalogue:e}){let n=Wt("q")[0].trim(),{groups:r,articles:o,people:i,organisations:s}=bt(()=>t(n),[t,n]),a=Object.entries({article:o,person:i,organisation:s}).map(([l,d])=>d.length&&
$(d.length,l)),u=!r.length&&!a.some(Boolean),c=u?`Nothing matches \u201C${n}\u201D.`:a.some(Boolean)&&`Found ${q(a,", ")}.`;return f(A,{children:[f(j,{title:"Search",name:`Search for ${n}`,children:f(
"span",{role:"status",children:L(n&&c,u&&Ip,oe(e))})}),f("div",{class:"pair",children:[f("div",{class:"stack",children:[i.length>0&&f(T,{title:"People",children:f(I,{name:"People",rows:i,columns:[...$r,
zr()],first:3})}),s.length>0&&f(T,{title:"Organisations",children:f(I,{name:"Organisations",rows:s,columns:[...Hi("Name"),{name:"Kind",value:l=>l.role}],first:3})}),["topic","community","area"].map(l=>f(
Rp,{kind:l,found:r},l))]}),f("div",{class:"stack",children:o.length>0&&f($t,{articles:o})})]})]})}var Ac=async()=>f(Lp,{find:await _o(),catalogue:await rt()});var $p=[["","Overview",!0,"area"],["topics","Topics",_t("topic"),"topic"],["communities","Communities",_t("topic")&&_t("community"),"community"],["people","People",M.people>0,"author"],["organisations",
"Organisations",Object.keys(M.roles).length>0,"institution","country","funder","journal"],["portfolio","Portfolio",Jt("portfolio")],["changes","Changes",Jt("changes")],["evidence","Evidence",_t("commu\
nity")],["quality","Data quality",!0],["methods","Methods",!0]];function zp(){let[t,e]=Wt("q"),n=r=>Se().section==="search"?e(r):gr(G("search",void 0,{q:r}));return f("search",{children:f("input",{id:"\
search",type:"search","aria-label":"Search",placeholder:"Search subjects, titles, people\u2026",autocomplete:"off",value:t,onFocus:_o,onInput:r=>n(r.currentTarget.value)})})}function Pc({children:t}){
let{section:e}=Se(),n=$p.filter(([,,r])=>r).map(([r,o,,...i])=>f("a",{href:G(r),"aria-current":[r,...i].includes(e)?"page":void 0,children:o},r));return f(A,{children:[f("header",{class:"masthead",children:[
f("a",{class:"brand",href:G(""),children:"commfind"}),M.synthetic&&f("span",{class:"badge synthetic",children:"Synthetic demo data"}),f(zp,{}),f("nav",{"aria-label":"Sections",children:n})]}),f("main",
{children:t}),f("footer",{children:L(`${M.title}: made by commfind ${M.version} from a run of ${M.finished}.`,M.synthetic)})]})}var Fp=new Map([["",lc],["topics",fc],["communities",Uu],["people",aa],["organisations",uc],["author",ua],["article",ia],["search",Ac],["portfolio",hc],["changes",Ju],["evidence",qu],["quality",Yu],["\
methods",Xu],...je.map(t=>[t,e=>sc(t,e)]),...Tt.map(t=>[t,e=>cc(t,e)])]),yo=document.getElementById("report"),Ec=0;async function Tc(){let t=++Ec,{section:e,id:n}=Se();Os(),yo.ariaBusy="true";let r=await Fp.
get(e)?.(n)??f(ct,{title:"This report has no such page"});if(t!==Ec)return;us(f(Pc,{children:f(A,{children:r},t)}),yo),yo.ariaBusy="false";let o=yo.querySelector("h1");document.title=q([o?.textContent!==
M.title&&o?.textContent,M.title]);let i=e==="search"&&document.activeElement?.id==="search";Is(i||t===1?null:o)}Rs();addEventListener("hashchange",Tc);await Tc();
